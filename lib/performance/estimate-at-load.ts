import type { Curve } from '../catalog/schema';
import { isAllAtOnce } from './choose-curve';
import { ESTIMATOR, type Estimator } from './estimator';
import { pointAt } from './interpolate';
import { loadPointsOf } from './load-points';
import { estimatedPrediction, peakRunFor } from './prediction';
import { type Reach, reachOver } from './ranges';
import type { Unavailable, Warning } from './reasons';
import { onePerShape } from './scale';
import type { Server } from './server';
import { answersAsMeasured, isScalable, predictionFor } from './serving-curve';
import type { Evidence, LoadPoint, Workload } from './types';

export interface LoadQuery {
  server: Server;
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
  return { evidence, point, reach: { point: reachOver(distance), rerun: 1 }, basis: curve, warnings: [] };
}

/** As in a plan, a server on default settings speaks only where no other does. */
function sweepsOf({ gpusPerReplica }: Server, ofStack: readonly Curve[]): Curve[] {
  const sweeps = ofStack.filter((curve) => curve.gpus === gpusPerReplica && !isAllAtOnce(curve));
  const tuned = sweeps.filter(({ tuning }) => tuning !== 'defaults');
  return tuned.some(isScalable) ? tuned : sweeps;
}

/**
 * One set-up at one load, from the published runs of its model, GPU, engine and precision. Unlike a plan, this goes past
 * the ends of a curve, and its reach is always to a new run: even a measured point has a range.
 */
export function estimateAtLoad(
  { server, workload, concurrency }: LoadQuery,
  ofStack: readonly Curve[],
  estimator: Estimator = ESTIMATOR,
): LoadEstimate | Unavailable {
  // The same run speaks for a shape whether it is read or scaled. Else one token more would switch runs.
  const curves = onePerShape(sweepsOf(server, ofStack), (curve) => pointAt(loadPointsOf(curve), concurrency) !== null);
  const atShape = curves.find((curve) => answersAsMeasured(curve, server, workload));
  const reading = atShape && readOff(atShape, concurrency);
  if (reading) return reading;

  const prediction = curves.some(isScalable)
    ? predictionFor(server, workload, curves, estimator)
    : estimatedPrediction(server, workload, estimator, { peakRun: peakRunFor(server, workload, ofStack) });
  if (prediction.evidence === 'unavailable') return prediction;
  const { evidence, basis, warnings } = prediction;
  const measured = basis ? loadPointsOf(basis).map((point) => point.concurrency) : [concurrency];
  const beyondEnds = Math.max(1, Math.min(...measured) / concurrency, concurrency / Math.max(...measured));
  const reach = { ...prediction.reach, load: reachOver(Math.log(beyondEnds)), ...(basis && { rerun: 1 }) };
  return { evidence, point: prediction.pointAt(concurrency), reach, basis, warnings };
}
