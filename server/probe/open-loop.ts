import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Arrival } from '@/lib/probe/check/arrivals';
import type { ArrivalsRecord } from '@/lib/probe/check/summarise';
import { type Reply, unsentReply } from '@/lib/probe/reply';
import { MOUNTING_FAILED_SHARE } from '@/lib/probe/schedule';
import { clientLoadDuring } from './level';

interface Load {
  arrivals: readonly Arrival[];
  maxInFlight: number;
  sendOne(signal: AbortSignal): Promise<Reply>;
  onMeasured(): void;
}

/**
 * Sends each request when it is due, whether or not earlier ones were answered, and times it from then. At the cap,
 * requests wait here in order, with their clocks running. It ends with the last measured reply.
 */
export async function sendArrivals(
  { arrivals, maxInFlight, sendOne, onMeasured }: Load,
  limit: AbortSignal,
): Promise<Omit<ArrivalsRecord, 'askedPerS' | 'sessions'>> {
  const requests = arrivals.filter(({ isMeasured }) => isMeasured).length;
  const firstMeasured = arrivals.findIndex(({ isMeasured }) => isMeasured);
  const done = new AbortController();
  const signal = AbortSignal.any([limit, done.signal]);
  setMaxListeners(0, signal);
  const replies: Reply[] = [];
  const leadIn: Reply[] = [];
  const inFlight = new Set<Promise<void>>();
  let onPlaceFreed = () => {};
  let lastFullAtMs = -Infinity;
  let peakConcurrency = 0;
  let heldBack = 0;
  let failed = 0;

  function record(reply: Reply, index: number): void {
    if (index < firstMeasured) leadIn.push(reply);
    if (!arrivals[index]?.isMeasured) return;
    replies.push(reply);
    onMeasured();
    if (reply.status === 'failed') failed++;
    if (replies.length === requests) done.abort();
  }

  function launch(index: number, dueAtMs: number): void {
    const request = sendOne(signal).then((reply) => {
      reply.startedAtMs = dueAtMs;
      record(reply, index);
      inFlight.delete(request);
      onPlaceFreed();
    });
    peakConcurrency = Math.max(peakConcurrency, inFlight.add(request).size);
  }

  const client = await clientLoadDuring(async () => {
    const startMs = performance.now();
    let abortedAtMs = Infinity;
    for (const [index, { dueMs, isMeasured }] of arrivals.entries()) {
      const dueAtMs = startMs + dueMs;
      // A timer may fire a millisecond early.
      while (!signal.aborted && performance.now() < dueAtMs) {
        await sleep(dueAtMs - performance.now(), null, { signal }).catch(() => {});
      }
      if (inFlight.size >= maxInFlight) {
        await new Promise<void>((resolve) => {
          onPlaceFreed = resolve;
        });
        lastFullAtMs = performance.now();
      }
      if (signal.aborted) abortedAtMs = Math.min(abortedAtMs, performance.now());
      if (dueAtMs > abortedAtMs || failed > MOUNTING_FAILED_SHARE * requests) break;
      if (isMeasured && dueAtMs < lastFullAtMs) heldBack++;
      if (signal.aborted) record(unsentReply({ startedAtMs: dueAtMs, endedAtMs: abortedAtMs }), index);
      else launch(index, dueAtMs);
    }
    await Promise.all(inFlight);
  });
  return { concurrency: maxInFlight, peakConcurrency, heldBack, replies, leadIn, client };
}
