import { oncePer } from '../base/cache';
import { groupBy, minBy } from '../base/collections';
import { mean } from '../base/statistics';
import { ENGINES, engineById } from '../catalog/catalog';
import type { Curve, Engine } from '../catalog/schema';
import { type Anchor, anchorOf, provenPoolBytes, settingsDistance, withProvenPool } from './anchors';
import { CALIBRATION, type Calibration, groupsOf, stretchOf, techniqueGroupsOf } from './calibration';
import { isAllAtOnce, isLesser, isOwn, preferredCurve } from './choose-curve';
import { kvPrecisionOf } from './footprint';
import { loadPointsOf } from './load-points';
import { memoryWarnings } from './memory';
import { kvPoolBytes } from './pool';
import type { Extrapolation } from './ranges';
import { type Unavailable, unavailable, type Warning } from './reasons';
import { isSameSetup, type Server, serverOfRun, spansMachines } from './server';
import { serverObstacle, supportWarnings } from './support';
import { modelledSecondsPerToken, timingOf } from './timing';
import { workloadOfRun } from './types';
import { physicalCosts, stretched, type UnitCosts } from './unit-costs';

/** All that is known of a server before the workload is. */
export interface Profile {
  /** With its KV precision settled. */
  server: Server;
  calibration: Calibration;
  /** The physical model, stretched by the fit. */
  costs: UnitCosts;
  ttftFactor: number;
  /** The runs of this set-up: the user's own, if they have any. */
  anchors: Anchor[];
  /** Its engine was never run here, so it has the speed and the runs of the slowest that was. */
  isBorrowed: boolean;
  unmeasured: Extrapolation['unmeasured'];
  novelties: Extrapolation['novelties'];
  obstacle: Unavailable | null;
  warnings: Warning[];
}

/** With no runs of a model, every engine has this one's speed. */
const REFERENCE_ENGINE = ENGINES[0] as Engine;
/** An older run of the same shape still speaks for the loads that the newer one left out. */
const SUPERSEDED_DISTANCE = 2;
const LESSER_RUN_SCALE = 4;

const runsByHardware = oncePer((runs: readonly Curve[]) => groupBy(runs, (run) => `${run.gpu} ${run.precision}`));

/** How much slower a run was than bare physics, which is the same for every engine, as a logarithm. */
const slownessOf = oncePer((run: Curve): number => {
  const costs = physicalCosts(serverOfRun(run), CALIBRATION.coefficients);
  const timing = timingOf({ ...costs, kvPoolBytes: Infinity }, workloadOfRun(run));
  const errors = loadPointsOf(run).map(({ concurrency, outputTokPerS }) =>
    Math.log(concurrency / outputTokPerS / modelledSecondsPerToken(timing, concurrency)),
  );
  return mean(errors) ?? 0;
});

/** The engine whose speed a server has. One that was never run cannot win by optimism. */
function donorEngineOf({ engine, gpusPerReplica }: Server, onGpu: readonly Curve[], ofModel: readonly Curve[]): Engine {
  const isTelling = (run: Curve) => !isOwn(run) && !run.disaggregated;
  const runs = (onGpu.some(isTelling) ? onGpu : ofModel).filter(isTelling);
  if (runs.some((run) => run.engine === engine.id)) return engine;
  const slowest = minBy(
    groupBy(runs, (run) => run.engine),
    ([, ofEngine]) => {
      const sweeps = ofEngine.filter((run) => !isAllAtOnce(run));
      const alike = sweeps.filter((run) => run.gpus === gpusPerReplica);
      const among = [alike, sweeps].find((some) => some.length > 0) ?? ofEngine;
      return [Number(alike.length === 0), Number(sweeps.length === 0), -(mean(among.map(slownessOf)) ?? 0)];
    },
  );
  return slowest ? engineById(slowest[0]) : REFERENCE_ENGINE;
}

/** The user's own runs of a set-up, else those of tuned servers, else any. An all-at-once run speaks through the fit. */
function runsOf(server: Server, onGpu: readonly Curve[]): Curve[] {
  const sweeps = onGpu.filter((run) => isSameSetup(run, server) && !isAllAtOnce(run));
  const kinds = [sweeps.filter(isOwn), sweeps.filter(({ tuning }) => tuning !== 'defaults')];
  return kinds.find((kind) => kind.length > 0) ?? sweeps;
}

const fittedCosts = (server: Server, calibration: Calibration): UnitCosts =>
  stretched(physicalCosts(server, calibration.coefficients), stretchOf(server, calibration));

/** Unless the user chose a KV precision and a run states another, the run is taken to have the server's. */
function anchorsOf(server: Server, runs: readonly Curve[], isKvChosen: boolean, calibration: Calibration): Anchor[] {
  const settingsOf = (run: Curve): Server => ({
    ...serverOfRun(run, isOwn(run) ? server.model : undefined),
    kvPrecision: (isKvChosen && run.kvPrecision) || server.kvPrecision,
  });
  const byShape = groupBy(runs, (run) => [run.inputTokens, run.outputTokens, run.sharedPrefixShare ?? 0].join());
  return [...byShape.values()].flatMap((same) => {
    const distances = same.map((run) => settingsDistance(settingsOf(run), server));
    const preferred = preferredCurve(same.filter((_, index) => distances[index] === Math.min(...distances)));
    return same.map((run, index) => {
      const workload = workloadOfRun(run);
      const costs = withProvenPool(fittedCosts(settingsOf(run), calibration), workload, loadPointsOf(run));
      const distance = (distances[index] ?? 0) + (run === preferred ? 0 : SUPERSEDED_DISTANCE);
      return anchorOf(run, timingOf(costs, workload), distance, isLesser(run, runs) ? LESSER_RUN_SCALE : 1);
    });
  });
}

function gapsOf(server: Server, { adjustments }: Calibration): Pick<Profile, 'unmeasured' | 'novelties'> {
  const groups = groupsOf(server);
  const levels = [
    [groups.model, 'model'],
    [groups.gpu, 'gpu'],
    [groups.modelOnGpu, 'model-on-gpu'],
    [groups.stack, 'engine'],
  ] as const;
  const untried = techniqueGroupsOf(server, groups).filter(({ onStack }) => !adjustments[onStack]);
  const layouts = [
    server.contextRanks > 1,
    server.pipelineStages > 1,
    spansMachines(server.gpu, server.gpusPerReplica),
  ];
  return {
    unmeasured: levels.find(([group]) => !adjustments[group])?.[1] ?? 'gpu-count',
    novelties: [...untried.map(({ technique }) => technique), ...layouts.filter(Boolean).map(() => 'layout' as const)],
  };
}

/** `ofModel` holds every run of the model that may be used. */
export function profileOf(asked: Server, ofModel: readonly Curve[], calibration = CALIBRATION): Profile {
  const onGpu = runsByHardware(ofModel).get(`${asked.gpu.id} ${asked.precision}`) ?? [];
  const itsRuns = runsOf(asked, onGpu);
  const donor = itsRuns.length > 0 ? asked.engine : donorEngineOf(asked, onGpu, ofModel);
  const isBorrowed = donor !== asked.engine;
  const runs = isBorrowed
    ? runsOf(
        { ...asked, engine: donor },
        onGpu.filter((run) => !isOwn(run)),
      )
    : itsRuns;
  const asRun = preferredCurve(runs.filter((run) => run.kvPrecision))?.kvPrecision;
  const server = { ...asked, kvPrecision: asked.kvPrecision ?? asRun ?? kvPrecisionOf(asked) };
  const timed = { ...server, engine: donor };

  const anchors = anchorsOf(timed, runs, asked.kvPrecision !== null, calibration);
  const stretch = stretchOf(timed, calibration);
  const costs = stretched(physicalCosts(server, calibration.coefficients), stretch);
  // A roomier memory rule is no evidence of a faster engine. A run that held more than its rule allows shows room.
  const ruledBytes = isBorrowed ? Math.min(costs.kvPoolBytes, kvPoolBytes(timed) || Infinity) : costs.kvPoolBytes;
  const provenBytes = anchors
    .filter(
      ({ run, settingsDistance }) =>
        settingsDistance < 1 && (run.kvPrecision ?? server.kvPrecision) === server.kvPrecision,
    )
    .map(({ run, timing, points }) => provenPoolBytes(timing.costs, workloadOfRun(run), points));
  const isUnknown = server.engine.ownCurvesOnly && itsRuns.length === 0;
  const settled = { ...costs, kvPoolBytes: isBorrowed ? ruledBytes : Math.max(ruledBytes, ...provenBytes) };
  // A run of this very server is modelled with the same pool, or the curve would jump one token away from it.
  const retimed = (anchor: Anchor) => ({ ...anchor, timing: timingOf(settled, workloadOfRun(anchor.run)) });
  // The halves of a split deployment each had a layout of their own, which its run shows to work.
  const obstacle = server.split ? null : serverObstacle(server);
  return {
    server,
    calibration,
    costs: settled,
    ttftFactor: stretch.ttft,
    anchors: anchors.map((anchor) => (anchor.settingsDistance === 0 ? retimed(anchor) : anchor)),
    isBorrowed,
    ...gapsOf(server, calibration),
    obstacle: isUnknown ? unavailable({ code: 'not-measured', pinnedSource: null }) : obstacle,
    warnings: itsRuns.length > 0 ? [] : [...supportWarnings(server), ...memoryWarnings(server)],
  };
}
