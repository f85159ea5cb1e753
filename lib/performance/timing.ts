import type { TtftStatistic } from './calibration';
import { kvDemand } from './memory';
import { cachedShareOf, type Workload } from './types';
import type { UnitCosts } from './unit-costs';

/** One replica serving one workload: all that is left to choose is the concurrency. Times are in seconds. */
export interface Timing {
  costs: UnitCosts;
  outputTokens: number;
  /** What one more request adds to a decode step. */
  decode: number;
  /** Reading one prompt. */
  prefill: number;
  /** Requests that the KV pool holds. More than this wait in a queue. */
  capacity: number;
}

/** Pairs of a token and an earlier one, at most `reach` back, in a prompt. */
function pairsIn(tokens: number, reach: number): number {
  const near = Math.min(tokens, reach);
  return near * (tokens - near / 2);
}

export function timingOf(costs: UnitCosts, workload: Workload, kvPoolBytes = costs.kvPoolBytes): Timing {
  const { kv } = costs;
  const { inputTokens, outputTokens } = workload;
  const cachedTokens = inputTokens * cachedShareOf(workload);
  const context = inputTokens + outputTokens / 2;
  // Linear-attention state is read and written back.
  let bytesRead = 2 * kv.stateBytes;
  let pairs = 0;
  for (const { bytesPerToken, readTokens, pairWeight } of kv.caches) {
    bytesRead += bytesPerToken * Math.min(context, readTokens);
    pairs += pairWeight * (pairsIn(inputTokens, readTokens) - pairsIn(cachedTokens, readTokens));
  }
  const { shared, perRequest } = kvDemand(kv, workload);
  return {
    costs,
    outputTokens,
    decode: costs.decodeToken + costs.kvByte * bytesRead,
    prefill: costs.prefillRequest + costs.prefillToken * (inputTokens - cachedTokens) + costs.attentionPair * pairs,
    capacity: (kvPoolBytes - shared) / perRequest,
  };
}

/** Some experts are more popular than others, so a batch touches fewer than even routing would. */
const shareOfExpertsTouched = ({ expertShare }: UnitCosts, batch: number): number =>
  (batch * expertShare) / (1 + (batch - 1) * expertShare);

const batchAt = (timing: Timing, concurrency: number): number => Math.max(1, Math.min(concurrency, timing.capacity));

export function decodeStepSeconds({ costs, decode }: Timing, batch: number): number {
  const weights = costs.weights + costs.experts * shareOfExpertsTouched(costs, batch);
  return costs.fixed + weights + costs.batchGrowth * Math.sqrt(batch) + decode * batch;
}

/** Concurrency over throughput, before the hardware limit: a decode step, a share of every prefill, and the queue. */
export function modelledSecondsPerToken(timing: Timing, concurrency: number): number {
  const batch = batchAt(timing, concurrency);
  const running = decodeStepSeconds(timing, batch) + (batch * timing.prefill) / timing.outputTokens;
  return running * Math.max(1, concurrency / batch);
}

/** The first token cannot come so late that the rest have no time to follow. */
export function latestTtftSeconds(timing: Timing, concurrency: number): number {
  const decoding = (timing.outputTokens - 1) * decodeStepSeconds(timing, batchAt(timing, concurrency));
  return timing.outputTokens * modelledSecondsPerToken(timing, concurrency) - decoding;
}

/** A request's own prefill, those of others that arrived with it, the steps in its way, and the queue. */
export function modelledTtftSeconds(timing: Timing, concurrency: number, statistic: TtftStatistic): number {
  const { ttftFactor } = timing.costs;
  const ttft = timing.costs.ttft[statistic];
  const batch = batchAt(timing, concurrency);
  const step = decodeStepSeconds(timing, batch);
  const prefills = ttft.ownPrefills + ttft.otherPrefills * (batch - 1);
  const steps = ttft.steps * (1 - 1 / batch);
  const queue = Math.max(0, concurrency / batch - 1) * (step * timing.outputTokens + batch * timing.prefill);
  return ttftFactor * (ttft.fixedMs / 1000 + prefills * timing.prefill + steps * step + ttft.queueShare * queue);
}
