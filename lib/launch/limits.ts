import { layersOfKind } from '../catalog/layer-groups';
import { longestInPoolTokens, requestsThatFit } from '../performance/memory';
import type { Server } from '../performance/server';
import type { Workload } from '../performance/types';
import type { Deployment } from './deployment';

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

function safelyInPool(server: Server, meanTokens: number): number {
  const longest = longestInPoolTokens(server);
  if (longest < meanTokens) return MEASURED_CONTEXT_OVER_MEAN * meanTokens;
  return Math.max(meanTokens, Math.floor((SAFE_POOL_SHARE * longest) / CONTEXT_STEP_TOKENS) * CONTEXT_STEP_TOKENS);
}

export function contextLimit(server: Server, workload: Workload): ContextLimit {
  const { model } = server;
  const meanTokens = Math.ceil(workload.inputTokens + workload.outputTokens);
  const wanted = Math.max(USUAL_CONTEXT_TOKENS, 2 ** Math.ceil(Math.log2(CONTEXT_OVER_MEAN * meanTokens)));
  const allowed = Math.min(wanted, model.maxContextTokens);
  const inMemory = safelyInPool(server, meanTokens);
  if (inMemory < allowed) return { tokens: inMemory, limitedBy: 'memory' };
  return { tokens: allowed, limitedBy: allowed < wanted ? 'model' : null };
}

/** Room for a burst: as many requests again as were planned, within these bounds. Sessions fall unevenly on ranks. */
const BURST_REQUESTS = { least: 32, leastPerRank: 8, most: 256 };

/** The most requests that one attention rank may run at once. */
export function batchPerRank({ server, workload, concurrency }: Deployment): number {
  const { least, leastPerRank, most } = BURST_REQUESTS;
  const burst = Math.min(most, Math.max(least, leastPerRank * server.attentionRanks, concurrency));
  // Linear attention takes a slot of state for each place in the batch, and the engine needs them all at start-up.
  const slots = layersOfKind(server.model, 'linear') > 0 ? requestsThatFit(server, workload) : Infinity;
  return Math.ceil(Math.max(concurrency, Math.min(concurrency + burst, slots)) / server.attentionRanks);
}
