import { minBy, unique } from '../base/collections';
import { SOURCES } from '../catalog/catalog';
import type { Curve, Engine, Gpu } from '../catalog/schema';
import { isAllAtOnce, isMeasuredAt, isOwn, MOST_EXTENSION, preferredCurve, shapeRatio } from './choose-curve';
import { ESTIMATOR, type Estimator } from './estimator';
import { hardwareLimitWarning, isSpeculative } from './hardware-limit';
import { pointAt, secondsPerToken } from './interpolate';
import { loadPointsOf } from './load-points';
import { estimatedPrediction, type Guidance, type Prediction, timingFor } from './prediction';
import { throughputRange, widened } from './ranges';
import { onePerShape } from './scale';
import { scaledPrediction } from './scaled-prediction';
import { movedSplit } from './split';
import { contextObstacle, doesNotFit } from './support';
import { timingOf } from './timing';
import { type LoadPoint, type ServingCurve, type Setup, type Unavailable, unavailable, type Workload } from './types';

/** A shorter prompt measures decode alone, and says nothing about prefill. */
export const MIN_SCALABLE_PROMPT_TOKENS = 128;
/** A sweep is carried on to these multiples of its last load, and fractions of its first. */
const CONTINUED_TO = [1.5, 2, 3, MOST_EXTENSION];
const CALIBRATION_ONLY = new Set(SOURCES.filter((source) => source.calibrationOnly).map((source) => source.id));

export const isScalable = (curve: Curve): boolean =>
  curve.inputTokens >= MIN_SCALABLE_PROMPT_TOKENS && !isAllAtOnce(curve) && !CALIBRATION_ONLY.has(curve.source);

/** A curve that does not state its KV precision is taken to have the one asked for. */
export const answersAsMeasured = (curve: Curve, { kvPrecision }: Setup, workload: Workload): boolean =>
  isMeasuredAt(curve, workload) &&
  !isAllAtOnce(curve) &&
  (!kvPrecision || (curve.kvPrecision ?? kvPrecision) === kvPrecision);

function continuationOf(
  prediction: Prediction | Unavailable,
  points: LoadPoint[],
  side: 'below' | 'above',
): LoadPoint[] {
  if (prediction.evidence === 'unavailable' || !prediction.basis) return [];
  const { basis, maxConcurrency } = prediction;
  // One point of the user's is a capacity that they found, not a sweep.
  if (isOwn(basis) && basis.points.length === 1) return [];
  const [first, last] = [points[0]?.concurrency ?? 0, points.at(-1)?.concurrency ?? 0];
  const loads =
    side === 'above'
      ? CONTINUED_TO.map((times) => Math.floor(Math.min(times * last, maxConcurrency))).filter((load) => load > last)
      : CONTINUED_TO.map((times) => Math.ceil(first / times))
          .filter((load) => load < first)
          .reverse();
  return unique(loads).map(prediction.pointAt);
}

type Continuation = NonNullable<ServingCurve['continuation']>;

/** Each engine that borrows a curve asks for its continuation too. */
function remembered(continuation: Continuation): Continuation {
  const known: { below?: LoadPoint[]; above?: LoadPoint[] } = {};
  return (side) => (known[side] ??= continuation(side));
}

function measuredCurve(curve: Curve, setup: Setup, workload: Workload): ServingCurve {
  const points = loadPointsOf(curve);
  const flag = hardwareLimitWarning(curve, setup);
  const warnings = flag ? [flag] : [];
  // The model can neither doubt a split deployment nor carry it on: no run says what each side had to spare.
  if (setup.split) return { evidence: 'measured', points, basis: curve, throughputRange: null, warnings };

  const { costs, obstacle } = ESTIMATOR.profileOf(setup, curve.kvPrecision);
  const doubt =
    obstacle ??
    contextObstacle(setup, workload) ??
    (timingOf(costs, workload).capacity < 1 ? doesNotFit(setup, workload) : null);
  if (doubt)
    warnings.push({
      code: doubt.code,
      message: `This was measured, though we would have ruled it out. ${doubt.reason}`,
    });
  const continuation = remembered((side) =>
    isScalable(curve) ? continuationOf(scaledPrediction([curve], setup, workload, ESTIMATOR), points, side) : [],
  );
  return { evidence: 'measured', points, basis: curve, throughputRange: null, continuation, warnings };
}

/** `twin` is a curve that is known to have the same figures at every load that both hold. */
function asServingCurve(
  prediction: Prediction | Unavailable,
  twin: readonly LoadPoint[] = [],
): ServingCurve | Unavailable {
  if (prediction.evidence === 'unavailable') return prediction;
  const { evidence, basis, warnings, concurrencies, reach, floor } = prediction;
  const points = concurrencies.map((load, index) =>
    twin[index]?.concurrency === load ? twin[index] : prediction.pointAt(load),
  );
  const range = throughputRange(reach);
  for (const point of points) range.high = Math.max(1, Math.min(range.high, secondsPerToken(point) / floor));
  const continuation = basis ? remembered((side) => continuationOf(prediction, points, side)) : undefined;
  return { evidence, basis, warnings, points, throughputRange: range, continuation };
}

export const estimatedCurve = (
  setup: Setup,
  workload: Workload,
  guidance: Guidance = {},
  estimator = ESTIMATOR,
): ServingCurve | Unavailable => asServingCurve(estimatedPrediction(setup, workload, estimator, guidance));

/** Estimates for every engine at one engine's speed, times a factor each. Those with the same factor share their points. */
export function estimatorOfAll(workload: Workload, speedOf: Engine, relativeSpeedOf: (engine: Engine) => number) {
  let last: { gpu: Gpu; relativeSpeed: number; pointsByCount: LoadPoint[][] } | undefined;
  return (setup: Setup): ServingCurve | Unavailable => {
    const { gpu, gpusPerReplica } = setup;
    const relativeSpeed = relativeSpeedOf(setup.engine);
    if (last?.gpu !== gpu || last.relativeSpeed !== relativeSpeed) last = { gpu, relativeSpeed, pointsByCount: [] };
    const prediction = estimatedPrediction(setup, workload, ESTIMATOR, { speedOf, relativeSpeed });
    const curve = asServingCurve(prediction, last.pointsByCount[gpusPerReplica]);
    if (curve.evidence !== 'unavailable') last.pointsByCount[gpusPerReplica] = curve.points;
    return curve;
  };
}

/** Another engine's curve on the same hardware, as an estimate for one that was never run there. */
export function borrowedCurve(
  setup: Setup,
  workload: Workload,
  lent: ServingCurve,
  lender: Engine,
): ServingCurve | Unavailable {
  const timing = timingFor(setup, workload, ESTIMATOR);
  if ('reason' in timing) return timing;
  const lastLoad = lent.points.at(-1)?.concurrency ?? 0;
  const lendersRoom = timingOf(ESTIMATOR.profileOf({ ...setup, engine: lender }).costs, workload).capacity;
  // A run that held more than the memory model allows keeps that margin.
  const room = timing.capacity * Math.max(1, lastLoad / Math.max(1, lendersRoom));
  const fitting = (points: LoadPoint[]) => points.filter(({ concurrency }) => concurrency <= room);
  const points = [...fitting(lent.points), ...(room < lastLoad ? [pointAt(lent.points, room) ?? []].flat() : [])];
  if (points.length === 0) return estimatedCurve(setup, workload, { speedOf: lender });
  return {
    evidence: 'estimated',
    basis: null,
    borrowedFrom: lent.basis ?? undefined,
    points,
    throughputRange: widened(lent.throughputRange, { engine: 1 }),
    continuation: (side) => fitting(lent.continuation?.(side) ?? []),
    warnings: [...ESTIMATOR.profileOf(setup).warnings, ...lent.warnings],
  };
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
  if (setup.split) return movedSplit([curve], setup, setup.split, workload);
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
  // The best kind of run comes first at every shape. Else the answer would jump at a shape that a lesser one measured.
  const kinds = [
    ofSetup.filter(isOwn),
    ofSetup.filter(({ tuning }) => tuning === 'tuned'),
    ofSetup.filter(({ tuning }) => tuning !== 'defaults'),
  ];
  const curves = kinds.find((kind) => kind.some(isScalable)) ?? ofSetup;
  const measured = preferredCurve(curves.filter((curve) => answersAsMeasured(curve, setup, workload)));
  if (measured) return measuredCurve(measured, setup, workload);
  if (setup.split) return movedSplit(curves, setup, setup.split, workload);
  return asServingCurve(predictionFor(setup, workload, curves, ESTIMATOR));
}
