import { withOwnCurves } from '../../scenario/edit';
import type { OwnCurve } from '../../scenario/own-curve';
import type { Scenario } from '../../scenario/schema';

/** The same runs, whatever set-up they were said to come from. */
export const isSameMeasurement = (a: OwnCurve, b: OwnCurve): boolean =>
  a.origin === b.origin &&
  a.points.length === b.points.length &&
  a.points.every(
    ({ concurrency, outputTokPerS }, i) =>
      concurrency === b.points[i]?.concurrency && outputTokPerS === b.points[i]?.outputTokPerS,
  );

/** Runs that are imported again, under another GPU or engine, correct the earlier curve. */
export function withImportedCurves(
  scenario: Scenario,
  curves: readonly OwnCurve[],
  outdated: readonly OwnCurve[] = [],
): Scenario {
  const kept = scenario.curves.filter(
    (earlier) => ![...curves, ...outdated].some((curve) => isSameMeasurement(curve, earlier)),
  );
  return withOwnCurves({ ...scenario, curves: kept }, curves);
}
