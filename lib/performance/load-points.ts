import { oncePer } from '../base/cache';
import type { Curve, LatencyMs, MeasuredPoint } from '../catalog/schema';
import type { LoadPoint, TtftPercentile } from './types';

export function ttftAt(ttftMs: LatencyMs | undefined, percentile: TtftPercentile): number | null {
  return (percentile === 'typical' ? (ttftMs?.p50 ?? ttftMs?.mean) : ttftMs?.[`p${percentile}`]) ?? null;
}

/** With every key, even one that has no value: V8 reads objects of one shape much faster. */
export const latencyOf = (msAt: (statistic: keyof LatencyMs) => number | undefined): LatencyMs => ({
  mean: msAt('mean'),
  p50: msAt('p50'),
  p90: msAt('p90'),
  p95: msAt('p95'),
  p99: msAt('p99'),
});

export const scaledLatency = ({ mean, p50, p90, p95, p99 }: LatencyMs, factor: number): LatencyMs => ({
  mean: mean && mean * factor,
  p50: p50 && p50 * factor,
  p90: p90 && p90 * factor,
  p95: p95 && p95 * factor,
  p99: p99 && p99 * factor,
});

/** About 2% high: it leaves out the gaps between one request and the next. */
function throughputFromLatency(point: MeasuredPoint, outputTokens: number): number | null {
  const ttftMs = point.ttftMs?.mean ?? point.ttftMs?.p50;
  const tpotMs = point.tpotMs?.mean ?? point.tpotMs?.p50;
  if (ttftMs === undefined || tpotMs === undefined) return null;
  return (point.concurrency * outputTokens * 1000) / (ttftMs + (outputTokens - 1) * tpotMs);
}

/** The points of a curve that have a throughput, stated or derived. Remembered, because every plan reads them. */
export const loadPointsOf = oncePer((curve: Curve): LoadPoint[] =>
  curve.points.flatMap((point) => {
    const outputTokPerS = point.outputTokPerS ?? throughputFromLatency(point, curve.outputTokens);
    if (outputTokPerS === null) return [];
    const ttftMs = latencyOf((statistic) => point.ttftMs?.[statistic]);
    return [
      { concurrency: point.concurrency, outputTokPerS, ttftMs, isThroughputDerived: point.outputTokPerS === undefined },
    ];
  }),
);
