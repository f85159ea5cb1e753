import { oncePer } from '../base/cache';
import { groupBy, minBy, unique } from '../base/collections';
import { mean } from '../base/statistics';
import { ENGINES, engineById } from '../catalog/catalog';
import type { Curve, Engine, Gpu } from '../catalog/schema';
import { isAllAtOnce, isOwn, topLoadOf } from '../performance/choose-curve';
import { ESTIMATOR } from '../performance/estimator';
import { secondsPerToken } from '../performance/interpolate';
import { loadPointsOf } from '../performance/load-points';
import { peakRunFor } from '../performance/prediction';
import { type Unavailable, unavailable } from '../performance/reasons';
import { workloadOf } from '../performance/scale';
import { type Server, serverOfRun } from '../performance/server';
import {
  answersAsMeasured,
  borrowedCurve,
  estimatedCurve,
  estimatorOfAll,
  isScalable,
  servingCurveFor,
} from '../performance/serving-curve';
import { modelledSecondsPerToken, timingOf } from '../performance/timing';
import type { ServingCurve, Workload } from '../performance/types';
import { type Context, isBarred, keyOf, setupOf, setupOfRun, variantOf } from './context';
import { GAP_KEPT_ON_ANOTHER_GPU, mostTelling, pairsIn, sharesIn } from './pairs';
import { GPU_COUNTS } from './precision';

/** A set-up and its one curve, or why it has none. */
export interface Candidate {
  key: string;
  server: Server;
  curve: ServingCurve | Unavailable;
}

const NVIDIA_ONLY = unavailable({ code: 'non-nvidia' });

/**
 * Engines' speeds on a GPU where none was run. They are the same for all, unless a pair of this model elsewhere tells
 * them apart. Then the slower lose a little, and an engine outside the pair counts as the slowest.
 */
function relativeSpeedsOf({ curves, scenario, workload }: Context): (engine: Engine) => number {
  const pairs = pairsIn(curves).filter(({ runs: [run] }) => run.precision === scenario.precision);
  const pair = mostTelling(pairs, { shape: workload });
  if (!pair) return () => 1;
  const { shareOf } = sharesIn(pair);
  return ({ id }) => shareOf(id) ** GAP_KEPT_ON_ANOTHER_GPU;
}

/** The calibration knows a model best on the engine that ran it most. */
const mostRunEngine = oncePer((curves: readonly Curve[]): Engine => {
  const runsOf = ({ id }: Engine) => curves.filter((curve) => curve.engine === id && !isOwn(curve)).length;
  return minBy(ENGINES, (engine) => [-runsOf(engine)]) as Engine;
});

/** How much faster a run was than the physical model of one fixed engine, as a logarithm. */
const speedOverModel = oncePer((run: Curve): number => {
  const { costs } = ESTIMATOR.profileOf({ ...serverOfRun(run), engine: ENGINES[0] as Engine });
  const timing = timingOf(costs, workloadOf(run));
  const ratios = loadPointsOf(run).map(
    (point) => modelledSecondsPerToken(timing, point.concurrency) / secondsPerToken(point),
  );
  return mean(ratios.map(Math.log)) ?? 0;
});

/** A run that never held this many tokens at once shows latency. It would cap a replica far below what it can serve. */
const LEAST_TOKENS_IN_FLIGHT = 5000;

const speaksAtAnyShape = oncePer(
  (run: Curve): boolean =>
    isScalable(run) && (isOwn(run) || topLoadOf(run) * (run.inputTokens + run.outputTokens) >= LEAST_TOKENS_IN_FLIGHT),
);

/** An estimate at one engine's speed, corrected by the most telling of its all-at-once runs, if it has any. */
function estimateFromPeak(
  server: Server,
  speedOf: Engine,
  runs: readonly Curve[],
  workload: Workload,
  shareOfPeak = 1,
) {
  const peakRun = peakRunFor({ ...server, engine: speedOf }, workload, runs);
  const curve = estimatedCurve(server, workload, { speedOf, peakRun, shareOfPeak });
  if (curve.evidence !== 'unavailable') curve.peakRun = peakRun;
  return curve;
}

const peakOf = (curve: Candidate['curve']): number =>
  curve.evidence === 'unavailable' ? 0 : Math.max(...curve.points.map(({ outputTokPerS }) => outputTokPerS));

/** Null where the runs say nothing of this workload. The physical model knows no speculation and no split. */
function variantCurve(server: Server, runs: readonly Curve[], workload: Workload): Candidate['curve'] | null {
  const isModelled = !server.split && !server.draftTokens;
  if (runs.every(isAllAtOnce)) return isModelled ? estimateFromPeak(server, server.engine, runs, workload) : null;
  const curve = servingCurveFor(server, workload, runs);
  return curve.evidence === 'estimated' ? null : curve;
}

/** Gives each tensor-parallel set-up on one GPU its curve: from its own runs, else from those nearest to it. */
function curveFinder(runs: readonly Curve[], context: Context, estimateUnrun: (server: Server) => Candidate['curve']) {
  if (runs.length === 0) return estimateUnrun;
  const { workload } = context;
  const speaksFor = (run: Curve) => speaksAtAnyShape(run) || answersAsMeasured(run, setupOfRun(context, run), workload);
  const published = runs.filter((run) => !isOwn(run) && (isAllAtOnce(run) || speaksFor(run)));
  const runEngines = unique(published.map(({ engine }) => engine)).map(engineById);

  const peakPairs = pairsIn(context.curves).filter(({ span, runs: [run] }) => !span && published.includes(run));

  /** The engines of an all-at-once pair all start from its fastest. Corrected each by another run, they could swap places. */
  function estimateLike(speedOf: Engine, server: Server): Candidate['curve'] {
    const itsPairs = peakPairs.filter((pair) => pair.runs.some((run) => run.engine === speedOf.id));
    const pair = mostTelling(itsPairs, { shape: workload, gpusPerReplica: server.gpusPerReplica });
    const wasTunedSince =
      pair?.runs[0].tuning === 'defaults' && peakRunFor(server, workload, published)?.tuning === 'tuned';
    if (!pair || wasTunedSince) return estimateFromPeak(server, speedOf, published, workload);
    const { fastest, shareOf } = sharesIn(pair);
    const leader = engineById(fastest);
    const estimate = estimateFromPeak(server, leader, published, workload, shareOf(server.engine.id));
    // Nor may the loser's estimate beat a sweep of the winner.
    const swept = leader !== server.engine && fromRuns({ ...server, engine: leader }, published);
    if (!swept || swept.evidence === 'unavailable' || peakOf(estimate) <= peakOf(swept)) return estimate;
    return borrowedCurve(server, workload, swept, leader);
  }

  function fromRuns(server: Server, among: readonly Curve[]) {
    const ofSetup = among.filter((run) => run.engine === server.engine.id && run.gpus === server.gpusPerReplica);
    return ofSetup.some(speaksFor) ? servingCurveFor(server, workload, ofSetup) : null;
  }

  /** Those that were run on this many GPUs come before the rest. The order is the same at every request shape. */
  function slowestFirst(gpus: number): Engine[] {
    const ofCount = published.filter((run) => run.gpus === gpus);
    const byEngine = groupBy(ofCount.length > 0 ? ofCount : published, ({ engine }) => engine);
    const speeds = [...byEngine].map(([id, same]) => ({ id, speed: mean(same.map(speedOverModel)) ?? 0 }));
    return unique([...speeds.sort((a, b) => a.speed - b.speed).map(({ id }) => engineById(id)), ...runEngines]);
  }

  const known = new Map<string, Candidate['curve']>();
  function ofRunEngine(server: Server) {
    const key = keyOf(server);
    const curve = known.get(key) ?? fromRuns(server, published) ?? estimateLike(server.engine, server);
    known.set(key, curve);
    return curve;
  }

  const ownRuns = runs.filter(isOwn);
  return (server: Server): Candidate['curve'] => {
    const own = fromRuns(server, ownRuns);
    if (own) return own;
    if (runEngines.includes(server.engine)) return ofRunEngine(server);
    // An engine that was never run here starts from the slowest that was, so that it cannot win by optimism.
    for (const engine of slowestFirst(server.gpusPerReplica)) {
      const lent = ofRunEngine({ ...server, engine });
      if (lent.evidence === 'unavailable') continue;
      return lent.basis ? borrowedCurve(server, workload, lent, engine) : estimateLike(engine, server);
    }
    return estimateUnrun(server);
  };
}

function sorted(all: readonly Curve[]) {
  const variants = groupBy(all.filter(variantOf), (run) => `${run.engine} ${run.gpus} ${variantOf(run)}`);
  return { all, plain: all.filter((run) => !variantOf(run)), variants: [...variants.values()] };
}
const NO_RUNS = sorted([]);

/** By precision and GPU. It is the same at every request shape. */
const sortedRuns = oncePer((curves: readonly Curve[]) => {
  const groups = groupBy(curves, ({ precision, gpu }) => `${precision} ${gpu}`);
  return new Map([...groups].map(([key, runs]) => [key, sorted(runs)]));
});

/** Every engine on every GPU, count and layout. Layouts other than tensor parallelism exist only where they were run. */
export function candidatesOf(context: Context): Candidate[] {
  const { scenario, workload } = context;
  const runsOn = ({ id }: Gpu) => sortedRuns(context.curves).get(`${scenario.precision} ${id}`) ?? NO_RUNS;
  const estimateUnrun = estimatorOfAll(workload, mostRunEngine(context.curves), relativeSpeedsOf(context));
  const notInSource = scenario.pin.source && unavailable({ code: 'not-measured', pinnedSource: scenario.pin.source });

  function candidate(server: Server, variant: string, found: Candidate['curve']): Candidate {
    const isUnrun = found.evidence === 'estimated' || (found.evidence === 'unavailable' && !hasRun(server));
    const curve = isBarred(server.engine, context) ? NVIDIA_ONLY : (isUnrun && notInSource) || found;
    return { key: keyOf(server, variant), server, curve };
  }
  const hasRun = ({ gpu, engine, gpusPerReplica }: Server) =>
    runsOn(gpu).all.some((run) => run.engine === engine.id && run.gpus === gpusPerReplica);

  return context.gpus.flatMap((gpu: Gpu) => {
    const { plain, variants } = runsOn(gpu);
    const curveOf = curveFinder(plain, context, estimateUnrun);
    const candidates: Candidate[] = [];
    for (const engine of context.engines) {
      const counts = new Set(engine.ownCurvesOnly ? [] : GPU_COUNTS);
      for (const run of plain) if (run.engine === engine.id) counts.add(run.gpus);
      for (const count of counts) {
        const server = setupOf(context, engine, gpu, count);
        candidates.push(candidate(server, '', curveOf(server)));
      }
      for (const same of variants) {
        if (same[0].engine !== engine.id) continue;
        const server = setupOfRun(context, same[0]);
        const curve = variantCurve(server, same, workload);
        if (curve) candidates.push(candidate(server, variantOf(same[0]), curve));
      }
    }
    return candidates;
  });
}
