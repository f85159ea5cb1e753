import type { LatencyMs } from '../catalog/schema';
import type { LoadPoint } from './types';

export const TTFT_STATISTICS = ['mean', 'p50', 'p90', 'p95', 'p99'] as const;

export const secondsPerToken = (point: LoadPoint): number => point.concurrency / point.outputTokPerS;

/** Time per token and TTFT are close to linear in concurrency; throughput is not, so it is derived. */
export function between(from: LoadPoint, to: LoadPoint, share: number): LoadPoint {
  if (share <= 0) return from;
  if (share >= 1) return to;
  const mix = (start: number, end: number) => start + (end - start) * share;
  const ttftMs: LatencyMs = {};
  for (const statistic of TTFT_STATISTICS) {
    const start = from.ttftMs[statistic];
    const end = to.ttftMs[statistic];
    if (start !== undefined && end !== undefined) ttftMs[statistic] = mix(start, end);
  }
  const concurrency = mix(from.concurrency, to.concurrency);
  return {
    concurrency,
    outputTokPerS: concurrency / mix(secondsPerToken(from), secondsPerToken(to)),
    ttftMs,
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
