import { setMaxListeners } from 'node:events';
import { monitorEventLoopDelay, performance } from 'node:perf_hooks';
import type { LevelRecord, Reply } from '@/lib/probe/reply';
import { type Level, MOUNTING_FAILED_SHARE, streamsOf } from '@/lib/probe/schedule';

const NS_PER_MS = 1e6;

/** Runs `work` with a signal that aborts with the parent, or after so many seconds. */
export async function withDeadline<Result>(
  parent: AbortSignal,
  seconds: number,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const controller = new AbortController();
  // Every request in flight listens.
  setMaxListeners(0, controller.signal);
  const abort = () => controller.abort();
  const timer = setTimeout(abort, seconds * 1000);
  parent.addEventListener('abort', abort);
  if (parent.aborted) abort();
  try {
    return await work(controller.signal);
  } finally {
    clearTimeout(timer);
    parent.removeEventListener('abort', abort);
  }
}

/** How hard our own event loop worked until `work` was done. */
export async function clientLoadDuring(work: () => Promise<unknown>): Promise<LevelRecord['client']> {
  const delay = monitorEventLoopDelay();
  const usageBefore = performance.eventLoopUtilization();
  delay.enable();
  await work();
  delay.disable();
  return {
    busyShare: performance.eventLoopUtilization(usageBefore).utilization,
    delayP99Ms: delay.percentile(99) / NS_PER_MS,
  };
}

/** Holds a fixed number of requests in flight: each one that ends is replaced, until all are sent or time is up. */
export async function holdLevel(
  level: Level,
  sendOne: () => Promise<Reply>,
  signal: AbortSignal,
): Promise<LevelRecord> {
  const replies: Reply[] = [];
  let sent = 0;
  let stalled = 0;
  let peakConcurrency = 0;
  // Other failures are quick. Stalls are not, so there is no sense in waiting for more once the level is lost.
  const isLost = () => stalled > MOUNTING_FAILED_SHARE * level.requests;

  async function keepOneInFlight(): Promise<void> {
    while (sent < level.requests && !signal.aborted && !isLost()) {
      sent++;
      peakConcurrency = Math.max(peakConcurrency, sent - replies.length);
      const reply = await sendOne();
      replies.push(reply);
      if (reply.status === 'failed' && reply.fault.cause === 'stalled') stalled++;
    }
  }

  const client = await clientLoadDuring(() => Promise.all(Array.from({ length: streamsOf(level) }, keepOneInFlight)));
  return { concurrency: level.concurrency, peakConcurrency, replies, client };
}
