import { oncePer } from '../base/cache';
import { formatNumber } from '../base/format';
import { toDigits } from '../base/statistics';
import type { KvPrecision } from '../catalog/precision';
import type { Model } from '../catalog/schema';
import { kvPrecisionOf, loadedWeightBytes } from './footprint';
import { type KvLayout, kvBytes, kvCopies, kvLayoutOf } from './kv-layout';
import { BYTES_PER_GB, kvPoolBytes, visibleGbOf } from './pool';
import type { Setup, Warning, Workload } from './types';

export { memoryFractionOf } from './pool';

/** With a smaller share of memory than this in the pool, a small error in the reserve is a large one in the pool. */
const TIGHT_POOL_SHARE = 0.1;
const GPU_COUNTS = [1, 2, 4, 8, 16, 32, 64];

/** One replica's memory. When the weights fit, weights, reserve and pool add up to the total. */
export interface MemoryFit {
  /** What the driver offers, which is less than the GPUs' advertised size. */
  totalGb: number;
  weightsGb: number;
  reserveGb: number;
  /** What is left for the KV cache. 0 when nothing is. */
  kvPoolGb: number;
  /** The shared prefix, which the pool holds once. */
  sharedPrefixGb: number;
  /** What each request adds by its last token. */
  kvPerRequestGb: number;
  kvPrecision: KvPrecision;
  /** How many times tensor parallelism repeats the cache. Already counted in the figures above. */
  kvCopies: number;
  maxConcurrentRequests: number;
  /** There is room for one request at least. */
  fits: boolean;
  /** The smallest power of two that fits and that the heads split over. Null if none up to 64 does. */
  leastGpus: number | null;
}

export function kvDemand(layout: KvLayout, workload: Workload): { shared: number; perRequest: number } {
  const tokens = workload.inputTokens + workload.outputTokens;
  const perRequest = kvBytes(layout, tokens - workload.inputTokens * workload.sharedPrefixShare);
  return { shared: kvBytes(layout, tokens) - perRequest, perRequest };
}

function requestsThatFit(setup: Setup, workload: Workload): number {
  const { shared, perRequest } = kvDemand(kvLayoutOf(setup), workload);
  return Math.max(0, Math.floor((kvPoolBytes(setup) - shared) / perRequest));
}

/** One replica's pool, in tokens of requests like this one. */
export function kvPoolTokens(setup: Setup, { inputTokens, outputTokens }: Workload): number {
  const tokens = inputTokens + outputTokens;
  return Math.floor((kvPoolBytes(setup) / kvBytes(kvLayoutOf(setup), tokens)) * tokens);
}

/** The KV pools of a replica, each with a scheduler of its own. */
export const ranksOf = ({ layout, gpusPerReplica }: Setup): number => (layout === 'dp-attention' ? gpusPerReplica : 1);

/** The longest request that one rank's pool holds. An engine does not start with a longer context. */
export function longestInPoolTokens(setup: Setup): number {
  const layout = kvLayoutOf(setup);
  const pool = kvPoolBytes(setup) / ranksOf(setup);
  let fitting = 0;
  for (let step = 2 ** 30; step >= 1; step /= 2) if (kvBytes(layout, fitting + step) <= pool) fitting += step;
  return fitting;
}

const totalGbOf = (setup: Setup): number => setup.gpusPerReplica * visibleGbOf(setup);

const CACHE_IS_A_FLOOR: Warning = {
  code: 'kv-cache-uncertain',
  message: 'Start-up logs of this architecture show a KV cache up to 20 times the size that we work out. Check yours.',
};

/** What to know before trusting the pool of a set-up that was not measured. */
export function memoryWarnings(setup: Setup): Warning[] {
  const warnings = setup.model.attentionKind === 'compressed+sparse-index' ? [CACHE_IS_A_FLOOR] : [];
  const poolGb = kvPoolBytes(setup) / BYTES_PER_GB;
  if (poolGb === 0 || poolGb >= TIGHT_POOL_SHARE * totalGbOf(setup)) return warnings;
  const longest = longestInPoolTokens(setup);
  const context =
    longest < setup.model.maxContextTokens
      ? `Keep the context under ${formatNumber(longest - (longest % (longest < 2000 ? 1 : 1000)))} tokens, and check`
      : 'Check';
  const message = `This is a tight fit, with about ${formatNumber(toDigits(poolGb, 2))} GB left for the KV cache. ${context} that it starts.`;
  return [...warnings, { code: 'tight-fit', message }];
}

export function headsSplitOver({ attentionHeads, kvHeads }: Model, gpus: number): boolean {
  return attentionHeads % gpus === 0 && (kvHeads % gpus === 0 || gpus % kvHeads === 0);
}

const poolsByServer = oncePer((_model: Model) => new Map<string, { gpus: number; kv: KvLayout; bytes: number }[]>());

/** At each GPU count that the heads split over. Remembered, because a plan asks for hundreds. */
function poolsOf(setup: Setup) {
  const { model, gpu, engine, layout, precision, kvPrecision, memoryFraction } = setup;
  const key = `${gpu.id} ${engine.id} ${layout} ${precision} ${kvPrecision} ${memoryFraction}`;
  const known = poolsByServer(model).get(key);
  if (known) return known;
  const pools = GPU_COUNTS.filter((gpus) => headsSplitOver(model, gpus)).map((gpus) => {
    const resized = { ...setup, gpusPerReplica: gpus };
    return { gpus, kv: kvLayoutOf(resized), bytes: kvPoolBytes(resized) };
  });
  poolsByServer(model).set(key, pools);
  return pools;
}

export function leastGpus(setup: Setup, { inputTokens, outputTokens }: Workload): number | null {
  return poolsOf(setup).find(({ kv, bytes }) => kvBytes(kv, inputTokens + outputTokens) <= bytes)?.gpus ?? null;
}

export function memoryFit(setup: Setup, workload: Workload): MemoryFit {
  const { shared, perRequest } = kvDemand(kvLayoutOf(setup), workload);
  const maxConcurrentRequests = requestsThatFit(setup, workload);
  const totalGb = totalGbOf(setup);
  const weightsGb = loadedWeightBytes(setup) / BYTES_PER_GB;
  const kvPoolGb = kvPoolBytes(setup) / BYTES_PER_GB;
  return {
    totalGb,
    weightsGb,
    reserveGb: Math.max(0, totalGb - weightsGb - kvPoolGb),
    kvPoolGb,
    sharedPrefixGb: shared / BYTES_PER_GB,
    kvPerRequestGb: perRequest / BYTES_PER_GB,
    kvPrecision: kvPrecisionOf(setup),
    kvCopies: kvCopies(setup),
    maxConcurrentRequests,
    fits: maxConcurrentRequests >= 1,
    leastGpus: leastGpus(setup, workload),
  };
}
