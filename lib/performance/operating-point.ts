import { between, pointAt, secondsPerToken } from './interpolate';
import { ttftAt } from './load-points';
import { type Unavailable, unavailable } from './reasons';
import type { LoadPoint, TtftPercentile } from './types';

export interface Target {
  ttftMs: number | null;
  ttftPercentile: TtftPercentile;
  tokPerSPerUser: number | null;
}

/** Narrows a curve to one concurrency, or to the loads that each engine of a pair reached. */
export interface LoadSpan {
  from: number;
  to: number;
}

export interface OperatingPoint extends LoadPoint {
  isInterpolated: boolean;
  /** Why not more. At `end-of-curve` the replica does at least this much. */
  limitedBy: 'ttft' | 'speed' | 'saturation' | 'end-of-curve' | 'span';
}

/** Lets a point that sits exactly on a limit pass despite rounding. */
const TOLERANCE = 1e-9;

/** How far a point is past each limit, as a share of it: 0 or less passes. Both are linear along a segment. */
function ttftExcess({ ttftMs: known }: LoadPoint, { ttftMs, ttftPercentile }: Target): number {
  if (ttftMs === null) return -1;
  const ms = ttftAt(known, ttftPercentile);
  return ms === null ? Infinity : ms / ttftMs - 1;
}

const speedExcess = (point: LoadPoint, { tokPerSPerUser }: Target): number =>
  secondsPerToken(point) * (tokPerSPerUser ?? 0) - 1;

const meets = (point: LoadPoint, target: Target): boolean =>
  speedExcess(point, target) <= TOLERANCE && ttftExcess(point, target) <= TOLERANCE;

/** The share of a segment at which a limit is crossed. 0 if it is not crossed between the ends. */
function crossing(excessAtStart: number, excessAtEnd: number): number {
  const share = excessAtStart / (excessAtStart - excessAtEnd);
  return share > TOLERANCE && share < 1 - TOLERANCE ? share : 0;
}

interface Best {
  point: LoadPoint | null;
  limitedBy: OperatingPoint['limitedBy'];
}

function consider(best: Best, point: LoadPoint, limitedBy: Best['limitedBy'], target: Target): void {
  if (point.outputTokPerS <= (best.point?.outputTokPerS ?? 0) || !meets(point, target)) return;
  best.point = point;
  best.limitedBy = limitedBy;
}

function within(points: readonly LoadPoint[], span: LoadSpan): LoadPoint[] {
  const inside = points.filter(({ concurrency }) => concurrency > span.from && concurrency < span.to);
  return [pointAt(points, span.from), ...inside, pointAt(points, span.to)].filter((point) => point !== null);
}

function explainMiss(points: readonly LoadPoint[], target: Target): Unavailable {
  const ttfts = points.map((point) => ttftAt(point.ttftMs, target.ttftPercentile)).filter((ms) => ms !== null);
  const percentile = target.ttftPercentile;
  if (target.ttftMs !== null && ttfts.length === 0) return unavailable({ code: 'ttft-unknown', percentile });
  const bestTtftMs = Math.min(...ttfts);
  const bestTokPerS = 1 / Math.min(...points.map(secondsPerToken));
  if (bestTtftMs > (target.ttftMs ?? Infinity)) return unavailable({ code: 'target-missed', percentile, bestTtftMs });
  if (bestTokPerS < (target.tokPerSPerUser ?? 0))
    return unavailable({ code: 'target-missed', percentile, bestTokPerS });
  return unavailable({ code: 'target-missed', percentile });
}

/**
 * The highest throughput that meets the target. Real curves are not monotonic, so every segment is scanned. Along one
 * segment throughput moves one way, which puts the best load at a point or where a limit is crossed.
 */
export function operatingPoint(
  curve: readonly LoadPoint[],
  target: Target,
  span?: LoadSpan,
  explain = explainMiss,
): OperatingPoint | Unavailable {
  const points = span ? within(curve, span) : curve;
  if (points.length === 0) {
    return unavailable({
      code: 'load-not-measured',
      fromConcurrency: curve[0]?.concurrency ?? 0,
      toConcurrency: curve.at(-1)?.concurrency ?? 0,
    });
  }
  const best: Best = { point: null, limitedBy: 'saturation' };
  let from = points[0] as LoadPoint;
  let ttftBefore = ttftExcess(from, target);
  let speedBefore = speedExcess(from, target);
  for (let index = 1; index < points.length; index++) {
    const to = points[index] as LoadPoint;
    const ttft = ttftExcess(to, target);
    const speed = speedExcess(to, target);
    // Most of a curve is past a limit at both ends of a segment, or inside both limits and still rising.
    if (Math.min(ttftBefore, ttft) <= TOLERANCE && Math.min(speedBefore, speed) <= TOLERANCE) {
      const isRising = to.outputTokPerS > from.outputTokPerS;
      const blockedBy = speed > 0 ? 'speed' : ttft > 0 ? 'ttft' : null;
      if (blockedBy || !isRising) consider(best, from, (isRising && blockedBy) || 'saturation', target);
      const ttftShare = crossing(ttftBefore, ttft);
      const speedShare = crossing(speedBefore, speed);
      if (ttftShare) consider(best, between(from, to, ttftShare), 'ttft', target);
      if (speedShare) consider(best, between(from, to, speedShare), 'speed', target);
    }
    from = to;
    ttftBefore = ttft;
    speedBefore = speed;
  }
  consider(best, from, from === curve.at(-1) ? 'end-of-curve' : 'span', target);

  const { point, limitedBy } = best;
  if (!point) return explain(points, target);
  const { concurrency, outputTokPerS, ttftMs, isThroughputDerived } = point;
  return { concurrency, outputTokPerS, ttftMs, isThroughputDerived, isInterpolated: !curve.includes(point), limitedBy };
}
