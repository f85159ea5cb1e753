import planning from '../../data/planning.json';
import type { ServingCurve } from './curve';
import { type LoadSpan, type OperatingPoint, operatingPoint, type Target } from './operating-point';
import { isUnavailable, type Unavailable } from './reasons';
import type { CurvePoint, Evidence, Load } from './types';

/**
 * Places in a curve's 80% range, where 0 is its centre and -1 its slow end. The backtest sets them: `expectedPlace` so that
 * the chosen fleet's median error is nil, and `budgetPlace` so that nine real bills in ten stay under the budget.
 */
export const PLANNING = planning;
export type Planning = Pick<typeof PLANNING, 'expectedPlace' | 'budgetPlace'>;

/** What one replica can do within a target. */
export interface Capacity {
  curve: ServingCurve;
  /** The centre of the range. */
  point: OperatingPoint;
  /** What a fleet is sized on. The cheapest of many estimates is a lucky one, so this lies a little below the centre. */
  planned: Load;
  /** `low` gives the figure to budget, and is null when it misses the target. Null for a measurement. */
  range: { low: Load | null; high: Load } | null;
  evidence: Evidence;
  /** The end of the nearest run's loads, where the capacity lies beyond it. */
  extendedFrom: number | null;
}

export const plannedLoadOf = (
  curve: ServingCurve,
  target: Target,
  span: LoadSpan | null,
  places: Planning = PLANNING,
) => operatingPoint(curve.pointsAt(places.expectedPlace), target, span);

const orNull = (result: OperatingPoint | Unavailable) => (isUnavailable(result) ? null : result);

export function evidenceAt({ evidence, basis }: ServingCurve, { concurrency, spread }: CurvePoint): Evidence {
  if (evidence !== 'measured') return evidence;
  if (spread > 0) return 'scaled';
  return basis?.points.some((point) => point.concurrency === concurrency) ? 'measured' : 'interpolated';
}

export function capacityOf(
  curve: ServingCurve,
  target: Target,
  span: LoadSpan | null,
  places: Planning = PLANNING,
): Capacity | Unavailable {
  const centre = operatingPoint(curve.points, target, span);
  if (isUnavailable(centre)) return centre;
  const planned = plannedLoadOf(curve, target, span, places);
  if (isUnavailable(planned)) return planned;
  // An extension that gains nothing once its doubt is allowed for is not worth giving up a measurement.
  const point = planned.spread === 0 ? planned : centre;
  const loadAt = (place: number) => orNull(operatingPoint(curve.pointsAt(place), target, span));
  const loads = curve.basis?.points.map(({ concurrency }) => concurrency) ?? [point.concurrency];
  const within = Math.min(Math.max(...loads), Math.max(Math.min(...loads), point.concurrency));
  return {
    curve,
    point: point.limitedBy === 'end-of-curve' ? { ...point, limitedBy: curve.endsAt } : point,
    planned,
    range: point.spread > 0 ? { low: loadAt(places.budgetPlace), high: loadAt(1) ?? point } : null,
    evidence: evidenceAt(curve, point),
    extendedFrom: within === point.concurrency ? null : within,
  };
}
