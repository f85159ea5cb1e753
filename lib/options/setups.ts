import { oncePer } from '../base/cache';
import { groupBy, minBy, unique } from '../base/collections';
import { mean } from '../base/statistics';
import { ENGINES, engineById, sourceById } from '../catalog/catalog';
import type { Curve, Engine, Gpu } from '../catalog/schema';
import { isAllAtOnce, isOwn, shapeRatio } from '../performance/choose-curve';
import { ESTIMATOR } from '../performance/estimator';
import { secondsPerToken } from '../performance/interpolate';
import { loadPointsOf } from '../performance/load-points';
import { setupOfCurve } from '../performance/published';
import { workloadOf } from '../performance/scale';
import {
  answersAsMeasured,
  borrowedCurve,
  estimatedCurve,
  isScalable,
  servingCurveFor,
} from '../performance/serving-curve';
import { modelledSecondsPerToken, timingOf } from '../performance/timing';
import { type ServingCurve, type Setup, type Unavailable, unavailable } from '../performance/types';
import { type Context, isBarred, keyOf, setupOf, setupOfRun, variantOf } from './context';
import { GAP_KEPT_ON_ANOTHER_GPU, mostTelling, pairsIn, topSpeedOf } from './pairs';
import { GPU_COUNTS } from './precision';

/** A set-up and its one curve, or why it has none. */
export interface Candidate {
  key: string;
  setup: Setup;
  curve: ServingCurve | Unavailable;
}

const NVIDIA_ONLY = unavailable('non-nvidia', 'It runs only on NVIDIA GPUs, and you need other hardware.');

/**
 * Engines' speeds on a GPU where none was run. They are the same for all, unless a pair of this model elsewhere tells
 * them apart. Then the slower lose a little, and an engine outside the pair counts as the slowest.
 */
function relativeSpeedsOf({ curves, scenario, workload }: Context): (engine: Engine) => number {
  const pairs = pairsIn(curves).filter(({ runs: [run] }) => run.precision === scenario.precision);
  const pair = mostTelling(pairs, { shape: workload });
  if (!pair) return () => 1;
  const speeds = new Map(pair.runs.map((run) => [run.engine, topSpeedOf(run, pair)]));
  const [slowest, fastest] = [Math.min(...speeds.values()), Math.max(...speeds.values())];
  return ({ id }) => ((speeds.get(id) ?? slowest) / fastest) ** GAP_KEPT_ON_ANOTHER_GPU;
}

/** The calibration knows a model best on the engine that ran it most. */
function mostRunEngine({ curves }: Context): Engine {
  const runsOf = ({ id }: Engine) => curves.filter((curve) => curve.engine === id && !isOwn(curve)).length;
  return minBy(ENGINES, (engine) => [-runsOf(engine)]) as Engine;
}

/** How much faster a run was than the physical model of one fixed engine, as a logarithm. */
const speedOverModel = oncePer((run: Curve): number => {
  const { costs } = ESTIMATOR.profileOf({ ...setupOfCurve(run), engine: ENGINES[0] as Engine });
  const timing = timingOf(costs, workloadOf(run));
  const ratios = loadPointsOf(run).map(
    (point) => modelledSecondsPerToken(timing, point.concurrency) / secondsPerToken(point),
  );
  return mean(ratios.map(Math.log)) ?? 0;
});

/** Gives each tensor-parallel set-up on one GPU its curve: from its own runs, else from those nearest to it. */
function curveFinder(runs: readonly Curve[], context: Context, estimateUnrun: (setup: Setup) => Candidate['curve']) {
  const { workload } = context;
  const speaksFor = (run: Curve) => isScalable(run) || answersAsMeasured(run, setupOfRun(context, run), workload);
  const published = runs.filter((run) => !isOwn(run) && (isAllAtOnce(run) || speaksFor(run)));
  const runEngines = unique(published.map(({ engine }) => engine)).map(engineById);

  function estimateLike(speedOf: Engine, setup: Setup) {
    const peakRun = minBy(
      published.filter((run) => run.engine === speedOf.id && isAllAtOnce(run)),
      (run) => [
        Number(run.tuning === 'defaults'),
        Number(run.gpus !== setup.gpusPerReplica),
        shapeRatio(run, workload),
      ],
    );
    return estimatedCurve(setup, workload, { speedOf, peakRun });
  }

  function fromRuns(setup: Setup, among: readonly Curve[]) {
    const ofSetup = among.filter((run) => run.engine === setup.engine.id && run.gpus === setup.gpusPerReplica);
    return ofSetup.some(speaksFor) ? servingCurveFor(setup, workload, ofSetup) : null;
  }

  /** Those that were run on this many GPUs come before the rest. The order is the same at every request shape. */
  function slowestFirst(gpus: number): Engine[] {
    const ofCount = published.filter((run) => run.gpus === gpus);
    const byEngine = groupBy(ofCount.length > 0 ? ofCount : published, ({ engine }) => engine);
    const speeds = [...byEngine].map(([id, same]) => ({ id, speed: mean(same.map(speedOverModel)) ?? 0 }));
    return unique([...speeds.sort((a, b) => a.speed - b.speed).map(({ id }) => engineById(id)), ...runEngines]);
  }

  const known = new Map<string, Candidate['curve']>();
  function ofRunEngine(setup: Setup) {
    const key = keyOf(setup);
    const curve = known.get(key) ?? fromRuns(setup, published) ?? estimateLike(setup.engine, setup);
    known.set(key, curve);
    return curve;
  }

  return (setup: Setup): Candidate['curve'] => {
    const own = fromRuns(setup, runs.filter(isOwn));
    if (own) return own;
    if (runEngines.includes(setup.engine)) return ofRunEngine(setup);
    // An engine that was never run here starts from the slowest that was, so that it cannot win by optimism.
    for (const engine of slowestFirst(setup.gpusPerReplica)) {
      const lent = ofRunEngine({ ...setup, engine });
      if (lent.evidence === 'unavailable') continue;
      return lent.basis ? borrowedCurve(setup, workload, lent, engine) : estimateLike(engine, setup);
    }
    return estimateUnrun(setup);
  };
}

/** Every engine on every GPU, count and layout. Layouts other than tensor parallelism exist only where they were run. */
export function candidatesOf(context: Context): Candidate[] {
  const { scenario, workload } = context;
  const runsByGpu = groupBy(
    context.curves.filter((curve) => curve.precision === scenario.precision),
    ({ gpu }) => gpu,
  );
  const [speedOf, relativeSpeedOf] = [mostRunEngine(context), relativeSpeedsOf(context)];
  const estimateUnrun = (setup: Setup) =>
    estimatedCurve(setup, workload, { speedOf, relativeSpeed: relativeSpeedOf(setup.engine) });
  const notInSource =
    scenario.pin.source &&
    unavailable('not-measured', `Not measured by the pinned source, ${sourceById(scenario.pin.source).name}.`);

  function candidate(setup: Setup, variant: string, found: Candidate['curve']): Candidate {
    const isUnrun = found.evidence === 'estimated' || (found.evidence === 'unavailable' && !hasRun(setup));
    const curve = isBarred(setup.engine, context) ? NVIDIA_ONLY : (isUnrun && notInSource) || found;
    return { key: keyOf(setup, variant), setup, curve };
  }
  const hasRun = ({ gpu, engine, gpusPerReplica }: Setup) =>
    runsByGpu.get(gpu.id)?.some((run) => run.engine === engine.id && run.gpus === gpusPerReplica);

  return context.gpus.flatMap((gpu: Gpu) => {
    const runs = runsByGpu.get(gpu.id) ?? [];
    const plain = runs.filter((run) => !variantOf(run));
    const curveOf = curveFinder(plain, context, estimateUnrun);
    return context.engines.flatMap((engine) => {
      const runCounts = plain.filter((run) => run.engine === engine.id).map((run) => run.gpus);
      const setups = unique([...(engine.ownCurvesOnly ? [] : GPU_COUNTS), ...runCounts]).map((count) =>
        setupOf(context, engine, gpu, count),
      );
      const others = runs.filter((run) => run.engine === engine.id && variantOf(run));
      const variants = [...groupBy(others, (run) => `${run.gpus} ${variantOf(run)}`).values()].flatMap((same) => {
        const setup = setupOfRun(context, same[0]);
        const curve = servingCurveFor(setup, workload, same);
        return curve.evidence === 'estimated' ? [] : [candidate(setup, variantOf(same[0]), curve)];
      });
      return [...setups.map((setup) => candidate(setup, '', curveOf(setup))), ...variants];
    });
  });
}
