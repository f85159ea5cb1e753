import type { Curve, LatencyMs, MeasuredPoint } from '../catalog/schema';
import type { LoadPoint, TtftPercentile } from './types';

export function ttftAt(ttftMs: LatencyMs | undefined, percentile: TtftPercentile): number | null {
  return (percentile === 'typical' ? (ttftMs?.p50 ?? ttftMs?.mean) : ttftMs?.[`p${percentile}`]) ?? null;
}

/** About 2% high: it leaves out the gaps between one request and the next. */
function throughputFromLatency(point: MeasuredPoint, outputTokens: number): number | null {
  const ttftMs = point.ttftMs?.mean ?? point.ttftMs?.p50;
  const tpotMs = point.tpotMs?.mean ?? point.tpotMs?.p50;
  if (ttftMs === undefined || tpotMs === undefined) return null;
  return (point.concurrency * outputTokens * 1000) / (ttftMs + (outputTokens - 1) * tpotMs);
}

const pointsByCurve = new WeakMap<Curve, LoadPoint[]>();

/** The points of a curve that have a throughput, stated or derived. Remembered, because every plan reads them. */
export function loadPointsOf(curve: Curve): LoadPoint[] {
  let points = pointsByCurve.get(curve);
  if (!points) {
    points = curve.points.flatMap((point) => {
      const outputTokPerS = point.outputTokPerS ?? throughputFromLatency(point, curve.outputTokens);
      if (outputTokPerS === null) return [];
      const isThroughputDerived = point.outputTokPerS === undefined;
      return [{ concurrency: point.concurrency, outputTokPerS, ttftMs: point.ttftMs ?? {}, isThroughputDerived }];
    });
    pointsByCurve.set(curve, points);
  }
  return points;
}
