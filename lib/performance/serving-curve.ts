import { minBy } from '../base/collections';
import { SOURCES } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import { isMeasuredAt, preferredCurve, shapeRatio } from './choose-curve';
import { ESTIMATOR, type Estimator } from './estimator';
import { hardwareLimitWarning, isSpeculative } from './hardware-limit';
import { secondsPerToken } from './interpolate';
import { loadPointsOf } from './load-points';
import { estimatedPrediction, type Prediction } from './prediction';
import { throughputRange } from './ranges';
import { onePerShape } from './scale';
import { scaledPrediction } from './scaled-prediction';
import { contextObstacle, doesNotFit } from './support';
import { timingOf } from './timing';
import { type ServingCurve, type Setup, type Unavailable, unavailable, type Workload } from './types';

/** A shorter prompt measures decode alone, and says nothing about prefill. */
const MIN_SCALABLE_PROMPT_TOKENS = 128;
const CALIBRATION_ONLY = new Set(SOURCES.filter((source) => source.calibrationOnly).map((source) => source.id));

export const isScalable = (curve: Curve): boolean =>
  curve.inputTokens >= MIN_SCALABLE_PROMPT_TOKENS && !CALIBRATION_ONLY.has(curve.source);

/** A curve that does not state its KV precision is taken to have the one asked for. */
export const answersAsMeasured = (curve: Curve, { kvPrecision }: Setup, workload: Workload): boolean =>
  isMeasuredAt(curve, workload) && (!kvPrecision || (curve.kvPrecision ?? kvPrecision) === kvPrecision);

function measuredCurve(curve: Curve, setup: Setup, workload: Workload): ServingCurve {
  const { costs, obstacle } = ESTIMATOR.profileOf(setup, curve.kvPrecision);
  const doubt =
    obstacle ??
    contextObstacle(setup, workload) ??
    (timingOf(costs, workload).capacity < 1 ? doesNotFit(setup, workload) : null);
  const flag = hardwareLimitWarning(curve, setup);
  const warnings = flag ? [flag] : [];
  if (doubt)
    warnings.push({
      code: doubt.code,
      message: `This was measured, though we would have ruled it out. ${doubt.reason}`,
    });
  return { evidence: 'measured', points: loadPointsOf(curve), basis: curve, throughputRange: null, warnings };
}

function asServingCurve(prediction: Prediction | Unavailable): ServingCurve | Unavailable {
  if (prediction.evidence === 'unavailable') return prediction;
  const { evidence, basis, warnings, concurrencies, pointAt, reach, floor } = prediction;
  const points = concurrencies.map(pointAt);
  const range = throughputRange(reach);
  for (const point of points) range.high = Math.max(1, Math.min(range.high, secondsPerToken(point) / floor));
  return { evidence, basis, warnings, points, throughputRange: range };
}

/** Flagged and speculative curves are not blended with ordinary ones: the kind of the nearest shape is kept. */
function curvesToBlend(scalable: readonly Curve[], setup: Setup, workload: Workload): Curve[] {
  const curves = onePerShape(scalable);
  const isOrdinary = (curve: Curve) => !isSpeculative(curve) && !hardwareLimitWarning(curve, setup);
  if (curves.every(isOrdinary)) return curves;
  const nearest = minBy(curves, (curve) => [shapeRatio(curve, workload)]);
  return curves.filter((curve) => nearest && isOrdinary(curve) === isOrdinary(nearest));
}

/** The two lower rungs: the set-up's curves scaled if any can be, else an estimate. */
export function predictionFor(
  setup: Setup,
  workload: Workload,
  ofSetup: readonly Curve[],
  estimator: Estimator,
): Prediction | Unavailable {
  const scalable = ofSetup.filter(isScalable);
  if (scalable.length === 0) return estimatedPrediction(setup, workload, estimator);
  return scaledPrediction(curvesToBlend(scalable, setup, workload), setup, workload, estimator);
}

/** One given curve at the user's workload. */
export function curveAtWorkload(curve: Curve, setup: Setup, workload: Workload): ServingCurve | Unavailable {
  if (answersAsMeasured(curve, setup, workload)) return measuredCurve(curve, setup, workload);
  if (isScalable(curve)) return asServingCurve(scaledPrediction([curve], setup, workload, ESTIMATOR));
  return unavailable('shape-not-measured', 'Measured at another request shape, in a run that is too slight to scale.');
}

/**
 * The best evidence for how a set-up serves a workload, or why there is none. `ofSetup` holds the usable curves of this
 * very GPU, GPU count, engine and precision, at any shape.
 */
export function servingCurveFor(
  setup: Setup,
  workload: Workload,
  ofSetup: readonly Curve[],
): ServingCurve | Unavailable {
  // The user's own runs come first at every shape. Else the answer would jump at a shape that someone published.
  const own = ofSetup.filter((curve) => curve.origin !== 'published');
  const curves = own.some(isScalable) ? own : ofSetup;
  const measured = preferredCurve(curves.filter((curve) => answersAsMeasured(curve, setup, workload)));
  if (measured) return measuredCurve(measured, setup, workload);
  return asServingCurve(predictionFor(setup, workload, curves, ESTIMATOR));
}
