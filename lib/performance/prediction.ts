import { minBy } from '../base/collections';
import { attentionKindOf } from '../catalog/layer-groups';
import type { Curve, Engine } from '../catalog/schema';
import { isAllAtOnce, shapeRatio } from './choose-curve';
import type { Estimator } from './estimator';
import { loadPointsOf } from './load-points';
import type { Reach } from './ranges';
import { type Unavailable, unavailable, type Warning } from './reasons';
import { workloadOf } from './scale';
import { type Server, serverOfRun } from './server';
import { contextObstacle, doesNotFit } from './support';
import { latestTtftSeconds, modelledSecondsPerToken, modelledTtftSeconds, type Timing, timingOf } from './timing';
import type { LoadPoint, ServingCurve, Workload } from './types';

/** A scaled or estimated curve that can be read at any load. */
export interface Prediction extends Pick<ServingCurve, 'basis' | 'warnings'> {
  evidence: 'scaled' | 'estimated';
  reach: Reach;
  /** The hardware limit in seconds a token, or 0 where the basis is not bound by it. */
  floor: number;
  /** The loads that a plan may choose from, rising. */
  concurrencies: number[];
  /** Requests that fit in memory at once. */
  maxConcurrency: number;
  pointAt(concurrency: number): LoadPoint;
}

/** `measuredTokens` is the longest prompt among the curves that are being scaled. */
export function longPromptWarnings(
  { model }: Server,
  workload: Workload,
  { calibration }: Estimator,
  measuredTokens = 0,
): Warning[] {
  const longest = Math.max(measuredTokens, calibration.longestPromptTokens[attentionKindOf(model)] ?? 0);
  if (workload.inputTokens <= longest) return [];
  return [{ code: 'beyond-measured-prompts', longestTokens: longest }];
}

function doublingsUpTo(top: number): number[] {
  const concurrencies: number[] = [];
  for (let concurrency = 1; concurrency < top; concurrency *= 2) concurrencies.push(concurrency);
  concurrencies.push(top);
  return concurrencies;
}

/** What an estimate takes from the runs around it. */
export interface Guidance {
  /** The engine whose speed it has. It must still fit in memory by its own rule. */
  speedOf?: Engine;
  /** A factor on throughput. */
  relativeSpeed?: number;
  /** An all-at-once run of that engine on this GPU. */
  peakRun?: Curve;
  /** Its peak over that engine's, where both were run all at once. A lone request is as fast as before. */
  shareOfPeak?: number;
}

/** How a set-up would serve a workload, if it can at all. */
export function timingFor(server: Server, workload: Workload, estimator: Estimator): Timing | Unavailable {
  if (server.engine.ownCurvesOnly) {
    return unavailable({ code: 'not-measured', pinnedSource: null });
  }
  const { costs, obstacle } = estimator.profileOf(server);
  const ruledOut = obstacle ?? contextObstacle(server, workload);
  if (ruledOut) return ruledOut;
  if (costs.kvPoolBytes === 0) return doesNotFit(workload);
  const timing = timingOf(costs, workload);
  return timing.capacity < 1 ? doesNotFit(workload) : timing;
}

/** Of some runs on a set-up's GPU and precision, the all-at-once one that says most about its engine. */
export function peakRunFor(
  { engine, gpusPerReplica }: Server,
  workload: Workload,
  onGpu: readonly Curve[],
): Curve | undefined {
  return minBy(
    onGpu.filter((run) => run.engine === engine.id && isAllAtOnce(run)),
    (run) => [Number(run.tuning === 'defaults'), Number(run.gpus !== gpusPerReplica), shapeRatio(run, workload)],
  );
}

/** One fast run may not make a whole batch look nearly free. */
const LEAST_BATCH_COST = 0.25;
/** Such runs on default settings show this many times the cost of batching that tuned ones do, in the median. */
const UNTUNED_BATCH_COST = 1.35;

/** How many times the modelled cost of batching an all-at-once run shows. It says nothing of a lone request. */
function batchCostIn(run: Curve, estimator: Estimator): number {
  const peak = minBy(loadPointsOf(run), ({ outputTokPerS }) => [-outputTokPerS]);
  const timing = timingOf(estimator.profileOf(serverOfRun(run)).costs, workloadOf(run));
  const batch = Math.min(peak?.concurrency ?? 0, timing.capacity, estimator.calibration.maxConcurrency);
  if (!peak || batch < 2) return 1;
  const alone = modelledSecondsPerToken(timing, 1);
  const shown = (batch / peak.outputTokPerS - alone) / (modelledSecondsPerToken(timing, batch) - alone);
  // A burst also times the front end and its own last requests. Sweeps of the same set-up lie about half-way to it.
  return Math.sqrt(Math.max(LEAST_BATCH_COST, shown / (run.tuning === 'defaults' ? UNTUNED_BATCH_COST : 1)));
}

/** The calibrated physical model alone. */
export function estimatedPrediction(
  server: Server,
  workload: Workload,
  estimator: Estimator,
  { speedOf = server.engine, relativeSpeed = 1, peakRun, shareOfPeak = 1 }: Guidance = {},
): Prediction | Unavailable {
  const own = timingFor(server, workload, estimator);
  if ('code' in own) return own;
  const { reach, warnings } = estimator.profileOf(server);
  const lent =
    speedOf === server.engine ? own : timingOf(estimator.profileOf({ ...server, engine: speedOf }).costs, workload);
  // A roomier memory rule is no evidence of a faster engine either.
  const capacity = Math.min(own.capacity, Math.max(1, lent.capacity));
  const timing = capacity === lent.capacity ? lent : { ...lent, capacity };
  const { floor } = timing.costs;
  const alone = modelledSecondsPerToken(timing, 1);
  const batchCost = peakRun ? batchCostIn(peakRun, estimator) / shareOfPeak : 1;
  const secondsAt = (concurrency: number) =>
    (alone + (modelledSecondsPerToken(timing, concurrency) - alone) * batchCost) / relativeSpeed;
  function pointAt(concurrency: number): LoadPoint {
    const latest = latestTtftSeconds(timing, concurrency);
    const mean = 1000 * Math.min(modelledTtftSeconds(timing, concurrency, 'mean'), latest);
    const p50 = 1000 * Math.min(modelledTtftSeconds(timing, concurrency, 'p50'), latest);
    const outputTokPerS = concurrency / Math.max(floor, secondsAt(concurrency));
    const ttftMs = { mean, p50, p90: undefined, p95: undefined, p99: undefined };
    return { concurrency, outputTokPerS, ttftMs, isThroughputDerived: false };
  }
  return {
    evidence: 'estimated',
    basis: null,
    reach,
    floor,
    warnings: [...warnings, ...longPromptWarnings(server, workload, estimator)],
    concurrencies: doublingsUpTo(Math.min(Math.floor(capacity), estimator.calibration.maxConcurrency)),
    maxConcurrency: capacity,
    pointAt,
  };
}
