import { between, secondsPerToken } from './interpolate';
import { type Unavailable, unavailable } from './reasons';
import type { CurvePoint, TtftPercentile } from './types';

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

export interface OperatingPoint extends CurvePoint {
  /** Why not more. At `end-of-curve` the replica does at least this much. */
  limitedBy: 'ttft' | 'speed' | 'saturation' | 'memory' | 'end-of-curve' | 'span';
}

/** Lets a point that sits exactly on a limit pass despite rounding. */
const TOLERANCE = 1e-7;

/** How far a point is past each limit, as a share of it: 0 or less passes. Both are linear along a segment. */
const ttftExcess = (point: CurvePoint, { ttftMs }: Target): number => (point.ttftMs ?? 0) / (ttftMs ?? Infinity) - 1;

const speedExcess = (point: CurvePoint, { tokPerSPerUser }: Target): number =>
  secondsPerToken(point) * (tokPerSPerUser ?? 0) - 1;

const meets = (point: CurvePoint, target: Target): boolean =>
  speedExcess(point, target) <= TOLERANCE && ttftExcess(point, target) <= TOLERANCE;

function explainMiss(points: readonly CurvePoint[], target: Target): Unavailable {
  const missed = { code: 'target-missed', percentile: target.ttftPercentile } as const;
  const bestTtftMs = Math.min(...points.map(({ ttftMs }) => ttftMs ?? 0));
  const bestTokPerS = 1 / Math.min(...points.map(secondsPerToken));
  if (bestTtftMs > (target.ttftMs ?? Infinity)) return unavailable({ ...missed, bestTtftMs });
  return unavailable(bestTokPerS < (target.tokPerSPerUser ?? 0) ? { ...missed, bestTokPerS } : missed);
}

/** Where a segment crosses a limit, given how far past it each end is. */
const crossing = (from: CurvePoint, to: CurvePoint, before: number, after: number): CurvePoint | null =>
  before * after < 0 ? between(from, to, before / (before - after)) : null;

/** What stops a curve from going on past one of its points. */
function limitAfter(point: CurvePoint, next: CurvePoint, target: Target): OperatingPoint['limitedBy'] {
  if (next.outputTokPerS <= point.outputTokPerS * (1 + TOLERANCE)) return 'saturation';
  return speedExcess(next, target) > 0 ? 'speed' : ttftExcess(next, target) > 0 ? 'ttft' : 'span';
}

/**
 * The highest throughput that meets the target. Real curves are not monotonic, so every segment is scanned. Along one
 * segment throughput moves one way, which puts the best load at a point or where a limit is crossed.
 */
export function operatingPoint(
  curve: readonly CurvePoint[],
  target: Target,
  span?: LoadSpan | null,
): OperatingPoint | Unavailable {
  const points = span ? curve.filter(({ concurrency }) => concurrency >= span.from && concurrency <= span.to) : curve;
  if (points.length === 0) {
    const [fromConcurrency, toConcurrency] = [curve[0]?.concurrency ?? 0, curve.at(-1)?.concurrency ?? 0];
    return unavailable({ code: 'load-not-measured', fromConcurrency, toConcurrency });
  }
  let best: CurvePoint | undefined;
  let limitedBy: OperatingPoint['limitedBy'] = 'span';
  function consider(point: CurvePoint | null, limit: typeof limitedBy) {
    if (!point || point.outputTokPerS <= (best?.outputTokPerS ?? 0) * (1 + TOLERANCE) || !meets(point, target)) return;
    best = point;
    limitedBy = limit;
  }
  let from = points[0] as CurvePoint;
  for (const to of points.slice(1)) {
    consider(from, limitAfter(from, to, target));
    consider(crossing(from, to, speedExcess(from, target), speedExcess(to, target)), 'speed');
    consider(crossing(from, to, ttftExcess(from, target), ttftExcess(to, target)), 'ttft');
    from = to;
  }
  consider(from, from === curve.at(-1) ? 'end-of-curve' : 'span');
  return best ? { limitedBy, ...best } : explainMiss(points, target);
}
