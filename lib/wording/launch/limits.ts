import { longestInPoolTokens } from '../../performance/memory';
import type { Server } from '../../performance/server';
import type { Workload } from '../../performance/types';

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
