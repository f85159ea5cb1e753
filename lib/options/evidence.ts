import { gpuById, sourceById } from '../catalog/catalog';
import { PRECISIONS, type Precision } from '../catalog/precision';
import type { Curve, Model } from '../catalog/schema';
import { hardwareLimitWarning, isSpeculative } from '../performance/hardware-limit';
import { loadPointsOf } from '../performance/load-points';
import { modelOf } from '../scenario/model';
import type { OwnCurve } from '../scenario/own-curve';
import type { Scenario } from '../scenario/schema';

const OWN_SOURCE = 'own';

export const isOwn = (curve: Curve | null): boolean => curve !== null && curve.origin !== 'published';

export function isFlagged(curve: Curve, model: Model): boolean {
  const hardware = { model, gpu: gpuById(curve.gpu), gpusPerReplica: curve.gpus, precision: curve.precision };
  return hardwareLimitWarning(curve, hardware) !== null;
}

export function asCurve({ label, speculative, points, ...conditions }: OwnCurve): Curve {
  return {
    ...conditions,
    source: OWN_SOURCE,
    note: label,
    speculative: speculative ? 'yes' : 'none',
    points: points.toSorted((a, b) => a.concurrency - b.concurrency),
  };
}

/** The user's choice, else what a pinned source measured, else the model's default. */
export function precisionOf(scenario: Scenario, published: readonly Curve[]): Precision {
  if (scenario.precision) return scenario.precision;
  const model = modelOf(scenario);
  const pinned = published.filter((curve) => curve.source === scenario.pin.source && curve.model === scenario.model);
  const wasMeasured = (precision: Precision) => pinned.some((curve) => curve.precision === precision);
  return [model.defaultPrecision, ...PRECISIONS].find(wasMeasured) ?? model.defaultPrecision;
}

/**
 * The model's curves that the scenario lets us use. Flagged and speculative curves are opt-in, and pinning a source
 * opts in to its flagged ones. The user's own always count, the latest first.
 */
export function usableCurves(scenario: Scenario, published: readonly Curve[]): Curve[] {
  const { pin, allow } = scenario;
  const model = modelOf(scenario);
  const isAllowed = (curve: Curve) =>
    curve.model === scenario.model &&
    loadPointsOf(curve).length > 0 &&
    (allow.speculativeCurves || !isSpeculative(curve)) &&
    (pin.source
      ? curve.source === pin.source
      : !sourceById(curve.source).calibrationOnly && (allow.flaggedCurves || !isFlagged(curve, model)));
  const own = pin.source ? [] : scenario.curves.filter((curve) => curve.model === scenario.model);
  return [...own.map(asCurve).reverse(), ...published.filter(isAllowed)];
}
