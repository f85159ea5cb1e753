import { median } from '../../base/statistics';
import type { Span } from '../reply';
import { MIN_TRUSTED_REQUESTS } from '../schedule';

/** A queue that was long all along must also have grown by this factor. */
const MIN_GROWTH_FACTOR = 1.25;

/** As each request falls due, how many are unanswered that the server, at its quickest, would have finished. */
function queueLengths(spans: readonly Span[], quickestMs: number, untilMs: number): number[] {
  const ends = Float64Array.from(spans, (span) => span.endedAtMs).sort();
  const checks = Float64Array.from(spans, (span) => span.startedAtMs + quickestMs).sort();
  let ended = 0;
  return [...checks.filter((atMs) => atMs < untilMs)].map((atMs, earlier) => {
    while ((ends[ended] ?? Infinity) <= atMs) ended++;
    return Math.max(0, earlier + 1 - ended);
  });
}

/**
 * Compares the queue in the last third of a run with that in the first. Among n random arrivals, chance alone moves it
 * by about the square root of n, so only more than that is overload.
 */
export function queueTrend(
  spans: readonly Span[],
  { quickestMs, untilMs }: { quickestMs: number; untilMs: number },
): { growth: number; isOverloaded: boolean } {
  const lengths = queueLengths(spans, quickestMs, untilMs);
  if (lengths.length < MIN_TRUSTED_REQUESTS) return { growth: 0, isOverloaded: false };
  const third = Math.ceil(lengths.length / 3);
  const early = median(lengths.slice(0, third)) ?? 0;
  const late = median(lengths.slice(-third)) ?? 0;
  const growth = Math.round(late - early);
  return { growth, isOverloaded: growth > Math.sqrt(lengths.length) && late > MIN_GROWTH_FACTOR * early };
}
