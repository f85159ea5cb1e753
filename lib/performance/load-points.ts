import { oncePer } from '../base/cache';
import type { Curve, LatencyMs, MeasuredPoint } from '../catalog/schema';
import type { LoadPoint, TtftStatistic } from './types';

export function ttftAt(ttftMs: LatencyMs | undefined, statistic: TtftStatistic): number | null {
  if (statistic === 'typical') return ttftMs?.p50 ?? ttftMs?.mean ?? null;
  return ttftMs?.[statistic === 'mean' ? statistic : (`p${statistic}` as const)] ?? null;
}

/** About 2% high: it leaves out the gaps between one request and the next. */
function throughputFromLatency(point: MeasuredPoint, outputTokens: number): number | null {
  const ttftMs = point.ttftMs?.mean ?? point.ttftMs?.p50;
  const tpotMs = point.tpotMs?.mean ?? point.tpotMs?.p50;
  if (ttftMs === undefined || tpotMs === undefined) return null;
  return (point.concurrency * outputTokens * 1000) / (ttftMs + (outputTokens - 1) * tpotMs);
}

/** The points of a run that have a throughput, stated or derived. Remembered, because every plan reads them. */
export const loadPointsOf = oncePer((run: Curve): LoadPoint[] =>
  run.points.flatMap((point) => {
    const { concurrency, ttftMs = {} } = point;
    const outputTokPerS = point.outputTokPerS ?? throughputFromLatency(point, run.outputTokens);
    return outputTokPerS === null ? [] : { concurrency, outputTokPerS, ttftMs };
  }),
);

export const isThroughputDerived = (run: Curve | null): boolean =>
  run?.points.some(({ outputTokPerS }) => outputTokPerS === undefined) ?? false;
