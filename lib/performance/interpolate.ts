import type { LoadPoint } from './types';

export const secondsPerToken = (point: LoadPoint): number => point.concurrency / point.outputTokPerS;

const mix = (start: number, end: number, share: number): number => start + (end - start) * share;

const mixKnown = (start: number | undefined, end: number | undefined, share: number): number | undefined =>
  start === undefined || end === undefined ? undefined : mix(start, end, share);

/** Time per token and TTFT are close to linear in concurrency; throughput is not, so it is derived. */
export function between(from: LoadPoint, to: LoadPoint, share: number): LoadPoint {
  if (share <= 0) return from;
  if (share >= 1) return to;
  const concurrency = mix(from.concurrency, to.concurrency, share);
  return {
    concurrency,
    outputTokPerS: concurrency / mix(secondsPerToken(from), secondsPerToken(to), share),
    ttftMs: {
      mean: mixKnown(from.ttftMs.mean, to.ttftMs.mean, share),
      p50: mixKnown(from.ttftMs.p50, to.ttftMs.p50, share),
      p90: mixKnown(from.ttftMs.p90, to.ttftMs.p90, share),
      p95: mixKnown(from.ttftMs.p95, to.ttftMs.p95, share),
      p99: mixKnown(from.ttftMs.p99, to.ttftMs.p99, share),
    },
    isThroughputDerived: from.isThroughputDerived || to.isThroughputDerived,
  };
}

/** The curve at one concurrency: its own point if it has one there. Null past either end. */
export function pointAt(points: readonly LoadPoint[], concurrency: number): LoadPoint | null {
  const index = points.findIndex((point) => point.concurrency >= concurrency);
  const from = points[index - 1];
  const to = points[index];
  if (to?.concurrency === concurrency) return to;
  if (!from || !to) return null;
  const share = (concurrency - from.concurrency) / (to.concurrency - from.concurrency);
  const { outputTokPerS, ttftMs, isThroughputDerived } = between(from, to, share);
  return { concurrency, outputTokPerS, ttftMs, isThroughputDerived };
}
