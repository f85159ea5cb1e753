import { oncePer } from '../base/cache';
import { minBy } from '../base/collections';
import type { Curve } from '../catalog/schema';
import { loadPointsOf } from './load-points';
import { cachedShareOf, type Workload } from './types';

const FULL_CURVE_POINTS = 3;
/** A rerun that stops below this share of another's highest load covers light loads alone. */
const LIGHT_LOAD_SHARE = 1 / 4;

export const isOwn = (curve: Curve): boolean => curve.origin !== 'published';

/** One point: the most that a replica carried at random arrivals. */
export const isCheck = ({ origin }: Pick<Curve, 'origin'>): boolean => origin === 'checked';

export const isAllAtOnce = (curve: Curve): boolean => curve.allAtOnceRequests !== undefined;

/** How many times longer or shorter the user's requests are, on the length that differs more. 1 is the same shape. */
export function shapeRatio(curve: Curve, workload: Pick<Workload, 'inputTokens' | 'outputTokens'>): number {
  const ratio = (a: number, b: number) => Math.max(a / b, b / a);
  return Math.max(ratio(curve.inputTokens, workload.inputTokens), ratio(curve.outputTokens, workload.outputTokens));
}

export const isMeasuredAt = (curve: Curve, workload: Workload): boolean =>
  shapeRatio(curve, workload) === 1 && (curve.sharedPrefixShare ?? 0) === cachedShareOf(workload);

/** Milliseconds since 1970; an undated curve counts as the oldest. */
export const timeOf = oncePer((curve: Curve): number => (curve.date ? Date.parse(curve.date) : 0));

const topLoadOf = (curve: Curve): number => loadPointsOf(curve).at(-1)?.concurrency ?? 0;

/**
 * Among curves of one set-up and shape: the user's own, else a tuned server's, else the newest with three points or more,
 * else the fullest. A published rerun of the light loads alone does not replace a whole sweep.
 */
export function preferredCurve(curves: readonly Curve[]): Curve | undefined {
  if (curves.length < 2) return curves[0];
  const sweeps = curves.filter((curve) => loadPointsOf(curve).length >= FULL_CURVE_POINTS);
  const topLoad = Math.max(...sweeps.map(topLoadOf));
  return minBy(curves, (curve) => {
    const points = loadPointsOf(curve).length;
    return [
      Number(!isOwn(curve)),
      Number(curve.tuning === 'defaults'),
      -Math.min(points, FULL_CURVE_POINTS),
      Number(!isOwn(curve) && topLoadOf(curve) < topLoad * LIGHT_LOAD_SHARE),
      -timeOf(curve),
      -points,
    ];
  });
}

/** Among the runs of one set-up: a published one that is thin, or not of a tuned server where another is. */
export const isLesser = (run: Curve, ofSetup: readonly Curve[]): boolean =>
  !isOwn(run) &&
  !run.disaggregated &&
  (loadPointsOf(run).length < FULL_CURVE_POINTS ||
    (run.tuning !== 'tuned' && ofSetup.some(({ tuning }) => tuning === 'tuned')));
