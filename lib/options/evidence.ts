import { oncePer, recentCache } from '../base/cache';
import { twinsOf } from '../catalog/architecture';
import { gpuById, sourceById } from '../catalog/catalog';
import type { Curve, Model } from '../catalog/schema';
import { hardwareLimitWarning } from '../performance/hardware-limit';
import { loadPointsOf } from '../performance/load-points';
import { modelOf } from '../scenario/model';
import type { OwnCurve } from '../scenario/own-curve';
import type { Scenario } from '../scenario/schema';

const OWN_SOURCE = 'own';

export function isFlagged(curve: Curve, model: Model): boolean {
  const hardware = { model, gpu: gpuById(curve.gpu), gpusPerReplica: curve.gpus, precision: curve.precision };
  return hardwareLimitWarning(curve, hardware) !== null;
}

/** Some sources are too thin or too old to size a fleet from. They speak only through the fit. */
export const isPlannedOn = (curve: Curve): boolean => !sourceById(curve.source).calibrationOnly;

export const asCurve = oncePer(
  ({ label, speculative, points, ...conditions }: OwnCurve): Curve => ({
    ...conditions,
    source: OWN_SOURCE,
    note: label,
    speculative: speculative ? 'yes' : 'none',
    points: points.toSorted((a, b) => a.concurrency - b.concurrency),
  }),
);

const recentCurves = recentCache<Curve[]>(16);

/**
 * The curves that the scenario lets us use, of its model and that model's twins. Flagged and split runs are opt-in, and
 * pinning a source opts in to its flagged ones. The user's own always count, the latest first.
 */
export function usableCurves(scenario: Scenario, published: readonly Curve[]): Curve[] {
  const { pin, allow } = scenario;
  const inputs = [scenario.model, scenario.customModel, scenario.checkpoint, pin.source, allow, scenario.curves];
  return recentCurves(published, inputs, () => {
    const model = modelOf(scenario);
    const twins = twinsOf(scenario.model);
    const isAllowed = (curve: Curve) =>
      twins.includes(curve.model) &&
      loadPointsOf(curve).length > 0 &&
      (allow.disaggregatedCurves || !curve.disaggregated) &&
      (pin.source
        ? [pin.source, sourceById(pin.source).supersededBy].includes(curve.source)
        : isPlannedOn(curve) && (allow.flaggedCurves || !isFlagged(curve, model)));
    const own = pin.source ? [] : scenario.curves.filter((curve) => twins.includes(curve.model));
    return [...own.map(asCurve).reverse(), ...published.filter(isAllowed)];
  });
}
