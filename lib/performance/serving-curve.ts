import { minBy, unique } from '../base/collections';
import { SOURCES } from '../catalog/catalog';
import type { Curve, Engine, Gpu } from '../catalog/schema';
import { isAllAtOnce, isMeasuredAt, isOwn, MOST_EXTENSION, preferredCurve, shapeRatio } from './choose-curve';
import { ESTIMATOR, type Estimator } from './estimator';
import { hardwareLimitWarning } from './hardware-limit';
import { pointAt, secondsPerToken } from './interpolate';
import { loadPointsOf } from './load-points';
import { estimatedPrediction, type Guidance, type Prediction, timingFor } from './prediction';
import { throughputRange, widened } from './ranges';
import type { Warning } from './reasons';
import { type Unavailable, unavailable } from './reasons';
import { onePerShape } from './scale';
import { scaledPrediction } from './scaled-prediction';
import { isSpeculative, type Server } from './server';
import { movedSplit } from './split';
import { contextObstacle, doesNotFit } from './support';
import { timingOf } from './timing';
import type { LoadPoint, ServingCurve, Workload } from './types';

/** A shorter prompt measures decode alone, and says nothing about prefill. */
export const MIN_SCALABLE_PROMPT_TOKENS = 128;
/** A sweep is carried on to these multiples of its last load, and fractions of its first. */
const CONTINUED_TO = [1.5, 2, 3, MOST_EXTENSION];
const CALIBRATION_ONLY = new Set(SOURCES.filter((source) => source.calibrationOnly).map((source) => source.id));

export const isScalable = (curve: Curve): boolean =>
  curve.inputTokens >= MIN_SCALABLE_PROMPT_TOKENS && !isAllAtOnce(curve) && !CALIBRATION_ONLY.has(curve.source);

/** A curve that does not state its KV precision is taken to have the one asked for. */
export const answersAsMeasured = (curve: Curve, { kvPrecision }: Server, workload: Workload): boolean =>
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

function measuredCurve(curve: Curve, server: Server, workload: Workload): ServingCurve {
  const points = loadPointsOf(curve);
  const flag = hardwareLimitWarning(curve, server);
  const warnings: Warning[] = flag ? [flag] : [];
  // The model can neither doubt a split deployment nor carry it on: no run says what each side had to spare.
  if (server.split) return { evidence: 'measured', points, basis: curve, throughputRange: null, warnings };

  const { costs, obstacle } = ESTIMATOR.profileOf(server, curve.kvPrecision);
  const doubt =
    obstacle ??
    contextObstacle(server, workload) ??
    (timingOf(costs, workload).capacity < 1 ? doesNotFit(workload) : null);
  if (doubt) warnings.push({ code: 'measured-but-doubted', doubt });
  const continuation = remembered((side) =>
    isScalable(curve) ? continuationOf(scaledPrediction([curve], server, workload, ESTIMATOR), points, side) : [],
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
  server: Server,
  workload: Workload,
  guidance: Guidance = {},
  estimator = ESTIMATOR,
): ServingCurve | Unavailable => asServingCurve(estimatedPrediction(server, workload, estimator, guidance));

/** Estimates for every engine at one engine's speed, times a factor each. Those with the same factor share their points. */
export function estimatorOfAll(workload: Workload, speedOf: Engine, relativeSpeedOf: (engine: Engine) => number) {
  let last: { gpu: Gpu; relativeSpeed: number; pointsByCount: LoadPoint[][] } | undefined;
  return (server: Server): ServingCurve | Unavailable => {
    const { gpu, gpusPerReplica } = server;
    const relativeSpeed = relativeSpeedOf(server.engine);
    if (last?.gpu !== gpu || last.relativeSpeed !== relativeSpeed) last = { gpu, relativeSpeed, pointsByCount: [] };
    const prediction = estimatedPrediction(server, workload, ESTIMATOR, { speedOf, relativeSpeed });
    const curve = asServingCurve(prediction, last.pointsByCount[gpusPerReplica]);
    if (curve.evidence !== 'unavailable') last.pointsByCount[gpusPerReplica] = curve.points;
    return curve;
  };
}

/** Another engine's curve on the same hardware, as an estimate for one that was never run there. */
export function borrowedCurve(
  server: Server,
  workload: Workload,
  lent: ServingCurve,
  lender: Engine,
): ServingCurve | Unavailable {
  const timing = timingFor(server, workload, ESTIMATOR);
  if ('code' in timing) return timing;
  const lastLoad = lent.points.at(-1)?.concurrency ?? 0;
  const lendersRoom = timingOf(ESTIMATOR.profileOf({ ...server, engine: lender }).costs, workload).capacity;
  // A run that held more than the memory model allows keeps that margin.
  const room = timing.capacity * Math.max(1, lastLoad / Math.max(1, lendersRoom));
  const fitting = (points: LoadPoint[]) => points.filter(({ concurrency }) => concurrency <= room);
  const points = [...fitting(lent.points), ...(room < lastLoad ? [pointAt(lent.points, room) ?? []].flat() : [])];
  if (points.length === 0) return estimatedCurve(server, workload, { speedOf: lender });
  return {
    evidence: 'estimated',
    basis: null,
    borrowedFrom: lent.basis ?? undefined,
    points,
    throughputRange: widened(lent.throughputRange, { engine: 1 }),
    continuation: (side) => fitting(lent.continuation?.(side) ?? []),
    warnings: [...ESTIMATOR.profileOf(server).warnings, ...lent.warnings],
  };
}

/** Flagged and speculative curves are not blended with ordinary ones: the kind of the nearest shape is kept. */
function curvesToBlend(scalable: readonly Curve[], server: Server, workload: Workload): Curve[] {
  const curves = onePerShape(scalable);
  const isOrdinary = (curve: Curve) => !isSpeculative(curve) && !hardwareLimitWarning(curve, server);
  if (curves.every(isOrdinary)) return curves;
  const nearest = minBy(curves, (curve) => [shapeRatio(curve, workload)]);
  return curves.filter((curve) => nearest && isOrdinary(curve) === isOrdinary(nearest));
}

/** The two lower rungs: the set-up's curves scaled if any can be, else an estimate. */
export function predictionFor(
  server: Server,
  workload: Workload,
  ofSetup: readonly Curve[],
  estimator: Estimator,
): Prediction | Unavailable {
  const scalable = ofSetup.filter(isScalable);
  if (scalable.length === 0) return estimatedPrediction(server, workload, estimator);
  return scaledPrediction(curvesToBlend(scalable, server, workload), server, workload, estimator);
}

/** One given curve at the user's workload. */
export function curveAtWorkload(curve: Curve, server: Server, workload: Workload): ServingCurve | Unavailable {
  if (answersAsMeasured(curve, server, workload)) return measuredCurve(curve, server, workload);
  if (server.split) return movedSplit([curve], server, server.split, workload);
  if (isScalable(curve)) return asServingCurve(scaledPrediction([curve], server, workload, ESTIMATOR));
  return unavailable({ code: 'shape-not-measured' });
}

/**
 * The best evidence for how a set-up serves a workload, or why there is none. `ofSetup` holds the usable curves of this
 * very GPU, GPU count, engine and precision, at any shape.
 */
export function servingCurveFor(
  server: Server,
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
  const measured = preferredCurve(curves.filter((curve) => answersAsMeasured(curve, server, workload)));
  if (measured) return measuredCurve(measured, server, workload);
  if (server.split) return movedSplit(curves, server, server.split, workload);
  return asServingCurve(predictionFor(server, workload, curves, ESTIMATOR));
}
