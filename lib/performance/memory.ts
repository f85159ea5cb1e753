import { oncePer } from '../base/cache';
import type { KvPrecision } from '../catalog/precision';
import type { Model } from '../catalog/schema';
import { kvPrecisionOf, loadedWeightBytes } from './footprint';
import { type KvLayout, kvBytes, kvCopies, kvLayoutOf } from './kv-layout';
import { BYTES_PER_GB, kvPoolBytes, visibleGbOf } from './pool';
import type { Warning } from './reasons';
import type { Server } from './server';
import type { Workload } from './types';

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

function requestsThatFit(server: Server, workload: Workload): number {
  const { shared, perRequest } = kvDemand(kvLayoutOf(server), workload);
  return Math.max(0, Math.floor((kvPoolBytes(server) - shared) / perRequest));
}

/** One replica's pool, in tokens of requests like this one. */
export function kvPoolTokens(server: Server, { inputTokens, outputTokens }: Workload): number {
  const tokens = inputTokens + outputTokens;
  return Math.floor((kvPoolBytes(server) / kvBytes(kvLayoutOf(server), tokens)) * tokens);
}

/** The longest request that one rank's pool holds. An engine does not start with a longer context. */
export function longestInPoolTokens(server: Server): number {
  const layout = kvLayoutOf(server);
  const pool = kvPoolBytes(server) / server.attentionRanks;
  let fitting = 0;
  for (let step = 2 ** 30; step >= 1; step /= 2) if (kvBytes(layout, fitting + step) <= pool) fitting += step;
  return fitting;
}

const totalGbOf = (server: Server): number => server.gpusPerReplica * visibleGbOf(server);

/** What to know before trusting the pool of a set-up that was not measured. */
export function memoryWarnings(server: Server): Warning[] {
  const warnings: Warning[] =
    server.model.attentionKind === 'compressed+sparse-index' ? [{ code: 'kv-cache-uncertain' }] : [];
  const poolGb = kvPoolBytes(server) / BYTES_PER_GB;
  if (poolGb === 0 || poolGb >= TIGHT_POOL_SHARE * totalGbOf(server)) return warnings;
  return [...warnings, { code: 'tight-fit', poolGb, longestRequestTokens: longestInPoolTokens(server) }];
}

export function headsSplitOver({ attentionHeads, kvHeads }: Model, gpus: number): boolean {
  return attentionHeads % gpus === 0 && (kvHeads % gpus === 0 || gpus % kvHeads === 0);
}

const poolsByServer = oncePer((_model: Model) => new Map<string, { gpus: number; kv: KvLayout; bytes: number }[]>());

/** At each GPU count that the heads split over. Remembered, because a plan asks for hundreds. */
function poolsOf(server: Server) {
  const { model, gpu, engine, attentionRanks, precision, kvPrecision, memoryFraction } = server;
  const key = `${gpu.id} ${engine.id} ${attentionRanks > 1} ${precision} ${kvPrecision} ${memoryFraction}`;
  const known = poolsByServer(model).get(key);
  if (known) return known;
  const pools = GPU_COUNTS.filter((gpus) => headsSplitOver(model, gpus)).map((gpus) => {
    const resized = { ...server, gpusPerReplica: gpus, attentionRanks: attentionRanks > 1 ? gpus : 1 };
    return { gpus, kv: kvLayoutOf(resized), bytes: kvPoolBytes(resized) };
  });
  poolsByServer(model).set(key, pools);
  return pools;
}

export function leastGpus(server: Server, requestTokens: number): number | null {
  return poolsOf(server).find(({ kv, bytes }) => kvBytes(kv, requestTokens) <= bytes)?.gpus ?? null;
}

export function memoryFit(server: Server, workload: Workload): MemoryFit {
  const { shared, perRequest } = kvDemand(kvLayoutOf(server), workload);
  const maxConcurrentRequests = requestsThatFit(server, workload);
  const totalGb = totalGbOf(server);
  const weightsGb = loadedWeightBytes(server) / BYTES_PER_GB;
  const kvPoolGb = kvPoolBytes(server) / BYTES_PER_GB;
  return {
    totalGb,
    weightsGb,
    reserveGb: Math.max(0, totalGb - weightsGb - kvPoolGb),
    kvPoolGb,
    sharedPrefixGb: shared / BYTES_PER_GB,
    kvPerRequestGb: perRequest / BYTES_PER_GB,
    kvPrecision: kvPrecisionOf(server),
    kvCopies: kvCopies(server),
    maxConcurrentRequests,
    fits: maxConcurrentRequests >= 1,
    leastGpus: leastGpus(server, workload.inputTokens + workload.outputTokens),
  };
}
