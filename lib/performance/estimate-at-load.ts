import type { Curve } from '../catalog/schema';
import { preferredCurve } from './choose-curve';
import { ESTIMATOR, type Estimator } from './estimator';
import { pointAt } from './interpolate';
import { loadPointsOf } from './load-points';
import { type Reach, reachOver } from './ranges';
import { scaledPrediction } from './scaled-prediction';
import { answersAsMeasured, predictionFor } from './serving-curve';
import type { Evidence, LoadPoint, Setup, Unavailable, Warning, Workload } from './types';

export interface LoadQuery {
  setup: Setup;
  workload: Workload;
  concurrency: number;
}

export interface LoadEstimate {
  evidence: Evidence;
  point: LoadPoint;
  reach: Reach;
  basis: Curve | null;
  warnings: Warning[];
}

function readOff(curve: Curve, concurrency: number): LoadEstimate | null {
  const points = loadPointsOf(curve);
  const point = pointAt(points, concurrency);
  if (!point) return null;
  const distance = Math.min(...points.map((other) => Math.abs(Math.log(other.concurrency / concurrency))));
  const evidence = distance === 0 ? 'measured' : 'interpolated';
  return { evidence, point, reach: { point: reachOver(distance) }, basis: curve, warnings: [] };
}

/** One set-up at one load. Unlike a plan, this goes past the ends of a curve. `ofSetup` is as in `Measurements`. */
export function estimateAtLoad(
  { setup, workload, concurrency }: LoadQuery,
  ofSetup: readonly Curve[],
  estimator: Estimator = ESTIMATOR,
): LoadEstimate | Unavailable {
  const atShape = ofSetup.filter((curve) => answersAsMeasured(curve, setup, workload));
  const covering = preferredCurve(atShape.filter((curve) => pointAt(loadPointsOf(curve), concurrency)));
  const reading = covering && readOff(covering, concurrency);
  if (reading) return reading;

  const toExtend = preferredCurve(atShape);
  const prediction = toExtend
    ? scaledPrediction([toExtend], setup, workload, estimator)
    : predictionFor(setup, workload, ofSetup, estimator);
  if (prediction.evidence === 'unavailable') return prediction;
  const { evidence, basis, warnings } = prediction;
  const measured = basis ? loadPointsOf(basis).map((point) => point.concurrency) : [concurrency];
  const beyondEnds = Math.max(1, Math.min(...measured) / concurrency, concurrency / Math.max(...measured));
  const reach = { ...prediction.reach, load: reachOver(Math.log(beyondEnds)) };
  return { evidence, point: prediction.pointAt(concurrency), reach, basis, warnings };
}
