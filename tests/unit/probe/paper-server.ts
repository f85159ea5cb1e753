import { drawArrivals } from '@/lib/probe/check/arrivals';
import { summariseArrivals } from '@/lib/probe/check/summarise';
import { faultOf } from '@/lib/probe/faults';
import { NO_DELIVERY } from '@/lib/probe/reply';
import { NO_TARGET } from './support';

/** Lehmer's generator. */
export function seeded(seed) {
  let state = seed * 7919;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** On paper: a server with so many slots, which takes 100 ms to the first token and a second in all. */
export function simulate(
  requestsPerS,
  { slots = 10, requests = 400, seed = 1, target = {}, failEvery = 0, tokens = 100 } = {},
) {
  const freeAtMs = Array(slots).fill(0);
  const arrivals = drawArrivals({ requestsPerS, requests, leadSeconds: 2 }, seeded(seed));
  const all = arrivals.map(({ dueMs }, index) => {
    if (index % failEvery === 0) {
      return { status: 'failed', startedAtMs: dueMs, endedAtMs: dueMs + 1, fault: faultOf('rate-limited') };
    }
    const beginMs = Math.max(dueMs, freeAtMs.shift());
    freeAtMs.push(beginMs + 1000);
    const times = { firstTokenAtMs: beginMs + 100, lastTokenAtMs: beginMs + 1000, endedAtMs: beginMs + 1000 };
    const usage = { inputTokens: 100, outputTokens: tokens };
    return { ...NO_DELIVERY, status: 'completed', startedAtMs: dueMs, ...times, chunks: tokens, usage };
  });
  const record = {
    ...{ concurrency: 1024, peakConcurrency: 1, heldBack: 0, askedPerS: requestsPerS, sessions: null },
    replies: all.filter((_, index) => arrivals[index].isMeasured),
    leadIn: all.slice(0, (all.length - requests) / 2),
    client: { busyShare: 0, delayP99Ms: 0 },
  };
  return summariseArrivals(record, { inputTokens: 100, outputTokens: 100, target: { ...NO_TARGET, ...target } });
}
