import type { TtftCoefficients } from './calibration';
import { kvDemand } from './memory';
import { cachedShareOf, type Workload } from './types';
import type { UnitCosts } from './unit-costs';

/** The lowest that was published for a draft on coding prompts: 2.5 tokens a step from 3 drafted. */
export const USUAL_DRAFT_ACCEPTANCE = 0.7;
/** Assumed: with this many requests on each attention rank, half of the other ranks have a prompt to read when one does. */
const HALF_BUSY_REQUESTS = 8;

/** Engines read a long prompt in steps of about this size. */
const PREFILL_CHUNK_TOKENS = 8192;

/** One replica serving one workload: all that is left to choose is the concurrency. Times are in seconds. */
export interface Timing {
  costs: UnitCosts;
  /** Those of the prompt that are not cached. */
  newTokens: number;
  outputTokens: number;
  /** What a request gains from one step: 1, or more with speculation. */
  tokensPerStep: number;
  /** One request's reading of its own context in a step. */
  context: number;
  /** Reading one prompt, with the work spread evenly over the GPUs. */
  prefill: number;
  /** The part of that which falls on one attention rank. */
  rankPrefill: number;
  /** Requests that the KV pool holds. More than this wait in a queue. */
  capacity: number;
}

/** Pairs of a token and an earlier one, at most `reach` back, in a prompt. */
function pairsIn(tokens: number, reach: number): number {
  const near = Math.min(tokens, reach);
  return near * (tokens - near / 2);
}

/** A draft token counts only if all before it were accepted. The model adds one of its own. */
export const tokensPerStepOf = (draftTokens: number, acceptance: number): number =>
  draftTokens === 0 ? 1 : (1 - acceptance ** (draftTokens + 1)) / (1 - acceptance);

export function timingOf(costs: UnitCosts, workload: Workload): Timing {
  const { kv, server } = costs;
  const { inputTokens, outputTokens, draftAcceptance = USUAL_DRAFT_ACCEPTANCE } = workload;
  const cachedTokens = inputTokens * cachedShareOf(workload);
  const contextTokens = inputTokens + outputTokens / 2;
  // Linear-attention state is read and written back.
  let context = 2 * kv.stateBytes * costs.kvByte;
  for (const { bytesPerToken, readTokens } of kv.caches) {
    context += costs.kvByte * bytesPerToken * Math.min(contextTokens, readTokens);
  }
  let attention = 0;
  for (const { reachTokens, prefill, decode } of costs.pairs) {
    context += decode * Math.min(contextTokens, reachTokens) * (1 + server.draftTokens);
    attention += prefill * (pairsIn(inputTokens, reachTokens) - pairsIn(cachedTokens, reachTokens));
  }
  const newTokens = inputTokens - cachedTokens;
  const { shared, perRequest } = kvDemand(kv, workload);
  return {
    costs,
    newTokens,
    outputTokens,
    tokensPerStep: tokensPerStepOf(server.draftTokens, draftAcceptance),
    context,
    prefill: costs.prefillRequest + costs.prefillToken * newTokens + attention,
    rankPrefill: costs.prefillRequest + costs.rankPrefillToken * newTokens + attention,
    capacity: (costs.kvPoolBytes - shared * server.attentionRanks) / perRequest,
  };
}

/** The requests in one lane's batch. */
const batchAt = ({ capacity, costs }: Timing, concurrency: number): number =>
  Math.max(1, Math.min(concurrency, capacity) / costs.lanes);

export function decodeStepSeconds({ costs, context }: Timing, batch: number): number {
  const { expertShare, server } = costs;
  const tokens = batch * (1 + server.draftTokens);
  // Some experts are more popular than others, so a batch touches fewer than even routing would.
  const expertsTouched = (tokens * expertShare) / (1 + (tokens - 1) * expertShare);
  // Ranks step together, so all wait for the one with a request more.
  const reading = context * (batch + server.attentionRanks - 1);
  const batching = costs.batchGrowth * Math.sqrt(batch) + costs.decodeRequest * batch;
  return costs.fixed + costs.weights + costs.experts * expertsTouched + batching + reading;
}

/** For how long one prompt holds up the batch. Ranks with no prompt of their own to read wait for the one that has. */
export function prefillSeconds({ costs, prefill, rankPrefill }: Timing, batch: number): number {
  const ranks = costs.server.attentionRanks;
  const busyRanks = 1 + ((ranks - 1) * (batch - 1)) / (batch - 1 + HALF_BUSY_REQUESTS * ranks);
  return prefill + rankPrefill * (ranks / busyRanks - 1);
}

/** Concurrency over throughput: a decode step, a share of every prefill, and the queue. */
export function modelledSecondsPerToken(timing: Timing, concurrency: number): number {
  const batch = batchAt(timing, concurrency);
  const prefills = timing.costs.server.split ? 0 : (batch * prefillSeconds(timing, batch)) / timing.outputTokens;
  const running = decodeStepSeconds(timing, batch) / timing.tokensPerStep + prefills;
  return running * Math.max(1, concurrency / Math.max(1, timing.capacity));
}

/** A request's own prefill, the prefills and steps in its way, and the queue. It is linear in the coefficients. */
export function modelledTtftSeconds(timing: Timing, concurrency: number, k: TtftCoefficients): number {
  const batch = batchAt(timing, concurrency);
  const step = decodeStepSeconds(timing, batch);
  const alone = prefillSeconds(timing, 1);
  const others = (batch - 1) * prefillSeconds(timing, batch);
  const request = (step * timing.outputTokens) / timing.tokensPerStep + others + alone;
  const chunk = k.chunkPrefills * Math.min(1, PREFILL_CHUNK_TOKENS / timing.newTokens);
  const prefills = alone * (k.ownPrefills + chunk + (k.busyPrefills * others) / request) + k.otherPrefills * others;
  const queue = Math.max(0, concurrency / Math.max(1, timing.capacity) - 1) * request;
  return k.fixedMs / 1000 + prefills + k.steps * step * (1 - 1 / batch) + k.queueShare * queue;
}
