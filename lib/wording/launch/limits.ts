import { RECIPES } from '../../catalog/launch';
import { weightBytes } from '../../performance/footprint';
import { kvBytes, kvLayoutOf } from '../../performance/kv-layout';
import { kvPoolBytes } from '../../performance/pool';
import type { Setup, Workload } from '../../performance/types';

/** A scenario holds mean lengths, and real requests run far longer. More than this only costs buffers. */
const CONTEXT_OVER_MEAN = 8;
const USUAL_CONTEXT_TOKENS = 32_768;
/** An engine stops at start-up unless one request of the full context fits, and our pool is an estimate. */
const SAFE_POOL_SHARE = 0.8;
/** For a run that was measured where the memory model finds no room. */
const MEASURED_CONTEXT_OVER_MEAN = 2;
const CONTEXT_STEP_TOKENS = 256;

export interface ContextLimit {
  /** The longest request to accept, prompt and reply together. */
  tokens: number;
  limitedBy: 'model' | 'memory' | null;
}

/** The KV pools of a replica, each with a scheduler of its own. */
export const ranksOf = ({ layout, gpusPerReplica }: Setup): number => (layout === 'dp-attention' ? gpusPerReplica : 1);

/** Gives the share of one rank's pool that a request of some length takes. */
function poolShareIn(setup: Setup): (tokens: number) => number {
  const ranks = ranksOf(setup);
  const layout = kvLayoutOf({ ...setup, gpusPerReplica: setup.gpusPerReplica / ranks });
  // Each further rank repeats all weights but the experts'.
  const { total, experts } = weightBytes(setup.model, setup.precision);
  const poolBytes = Math.max(0, kvPoolBytes({ ...setup, layout: 'tensor-parallel' }) - (ranks - 1) * (total - experts));
  return (tokens) => kvBytes(layout, tokens) / (poolBytes / ranks);
}

function longestInPool(setup: Setup, meanTokens: number): number {
  const shareOf = poolShareIn(setup);
  if (shareOf(meanTokens) > 1) return MEASURED_CONTEXT_OVER_MEAN * meanTokens;
  let tokens = 0;
  for (let step = 2 ** 30; step >= CONTEXT_STEP_TOKENS; step /= 2) {
    if (shareOf(tokens + step) <= SAFE_POOL_SHARE) tokens += step;
  }
  return Math.max(meanTokens, tokens);
}

export function contextLimit(setup: Setup, workload: Workload): ContextLimit {
  const { model } = setup;
  const meanTokens = Math.ceil(workload.inputTokens + workload.outputTokens);
  const wanted = Math.max(USUAL_CONTEXT_TOKENS, 2 ** Math.ceil(Math.log2(CONTEXT_OVER_MEAN * meanTokens)));
  const allowed = Math.min(wanted, model.maxContextTokens, RECIPES.get(model.id)?.maxContextTokens ?? Infinity);
  const inMemory = longestInPool(setup, meanTokens);
  if (inMemory < allowed) return { tokens: inMemory, limitedBy: 'memory' };
  return { tokens: allowed, limitedBy: allowed < wanted ? 'model' : null };
}
