import type { LatencyMs } from '../catalog/schema';
import { ttftAt } from './load-points';
import type { LoadPoint, ServingCurve, TtftPercentile } from './types';

/** Standard deviations above the median, taking TTFT to be log-normal. */
const DEVIATIONS = { 50: 0, 90: 1.282, 95: 1.645, 99: 2.326 };
const TAIL = [90, 95, 99] as const;

/** p99 over the median when requests arrive at random, in published open-loop runs. */
const STEADY_P99_RATIO = 2.5;

/**
 * p99 over the median in published benchmarks, whose clients all start at once: 1.1 alone, 3 at 4 clients, 21 from 64.
 * Curves without a tail get this one, or they would beat those that report theirs.
 */
const benchmarkP99Ratio = (concurrency: number): number => Math.min(21, 1.1 * Math.max(1, concurrency) ** 0.8);

/** How many times the median a percentile is under steady traffic. */
export const steadyRatioOf = (percentile: keyof typeof DEVIATIONS): number =>
  STEADY_P99_RATIO ** (DEVIATIONS[percentile] / DEVIATIONS[99]);

function estimateMs({ ttftMs, concurrency }: LoadPoint, percentile: keyof typeof DEVIATIONS): number | undefined {
  const typicalMs = ttftAt(ttftMs, 'typical');
  if (typicalMs === null) return undefined;
  const median = { deviations: 0, ms: typicalMs };
  const known = TAIL.flatMap((each) => {
    const ms = ttftMs[`p${each}`];
    return ms === undefined ? [] : [{ deviations: DEVIATIONS[each], ms: Math.max(ms, typicalMs) }];
  });
  if (known.length === 0) known.push({ deviations: DEVIATIONS[99], ms: typicalMs * benchmarkP99Ratio(concurrency) });
  const wanted = DEVIATIONS[percentile];
  const above = known.find(({ deviations }) => deviations >= wanted);
  const below = known.findLast(({ deviations }) => deviations < wanted) ?? median;
  const [from, to] = above ? [below, above] : [median, below];
  return from.ms * (to.ms / from.ms) ** ((wanted - from.deviations) / (to.deviations - from.deviations));
}

/** The curve with a TTFT at this percentile, estimated from its other statistics where it lacks one. Null if it lacks none. */
export function withEstimatedTtft(curve: ServingCurve, percentile: TtftPercentile): ServingCurve | null {
  if (percentile === 'typical' || curve.points.every(({ ttftMs }) => ttftAt(ttftMs, percentile) !== null)) return null;
  const filled = (point: LoadPoint): LoadPoint => {
    const ms = ttftAt(point.ttftMs, percentile) ?? estimateMs(point, percentile);
    const ttftMs: LatencyMs = { ...point.ttftMs, [`p${percentile}`]: ms };
    return { ...point, ttftMs };
  };
  const { continuation } = curve;
  return {
    ...curve,
    points: curve.points.map(filled),
    continuation: continuation && ((side) => continuation(side).map(filled)),
  };
}
