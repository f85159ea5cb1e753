import { oncePer, recentCache } from '../base/cache';
import { groupBy, minBy } from '../base/collections';
import { engineById } from '../catalog/catalog';
import type { Engine, Gpu } from '../catalog/schema';
import { type Bill, changeEffortOf, monthlyBill, startsInTime } from '../cost/bill';
import { type Context, isBarred } from '../options/context';
import { bestPair, GAP_KEPT_ON_ANOTHER_GPU, type Pair, pairsIn, topSpeedOf } from '../options/pairs';
import type { Option } from '../options/pricing';
import { isOwn } from '../performance/choose-curve';
import { curveOf, type ServingCurve } from '../performance/curve';
import { operatingPoint } from '../performance/operating-point';
import { profileOf } from '../performance/profile';
import { isSpeculative, layoutOf, type Server, serverOfRun } from '../performance/server';

/** One engine of a pair, on the verdict's hardware and at the pair's speed. */
export interface Standing {
  engine: Engine;
  /** Over the recommended engine's. */
  relativeSpeed: number;
  bill: Bill;
}

/** What a pair says of the verdict. It decides how sure that is, never who wins. */
export interface Comparison {
  pair: Pair;
  isOnAnotherGpu: boolean;
  /** The other engines, cheapest first. */
  rivals: Standing[];
  /** Engines that missed the target at every load of the pair. */
  missedTarget: Engine[];
  /** A pair of another source on the same GPU, in which another engine is the faster. */
  dissent: Pair | null;
}

/** The pairs at the scenario's precision, narrowed to the engines that it considers and that run on a given GPU. */
export function pairsFor(context: Context, gpu?: Gpu): Pair[] {
  const runsThere = (engine: Engine) => !gpu || !engine.nvidiaOnly || gpu.vendor === 'NVIDIA';
  const ids = context.engines.filter((engine) => !isBarred(engine, context) && runsThere(engine)).map(({ id }) => id);
  return pairsIn(context.curves).flatMap((pair) => {
    const [first, ...rest] = pair.runs.filter(({ engine }) => ids.includes(engine));
    const isAllowed = first && (context.scenario.allow.speculativeCurves || isOwn(first) || !isSpeculative(first));
    return isAllowed && first.precision === context.scenario.precision && rest.length > 0
      ? [{ ...pair, runs: [first, ...rest] }]
      : [];
  });
}

const recentSpeeds = recentCache<Map<string, number>>(16);

/**
 * Each engine's throughput within the user's target, at the pair's loads; 0 for one that misses it. Where the runs cannot
 * be held to the target, it is their throughput at the highest load.
 */
export function speedsIn(pair: Pair, context: Context): ReadonlyMap<string, number> {
  const { curves, target, workload, scenario } = context;
  const runs = pair.runs.map((run) => curves.indexOf(run));
  const inputs = [runs, pair.span, target, workload, scenario.pin, scenario.kvPrecision];
  return recentSpeeds(curves, inputs, () => workOutSpeeds(pair, context));
}

function workOutSpeeds(pair: Pair, context: Context): Map<string, number> {
  const { target } = context;
  const { pin, kvPrecision } = context.scenario;
  const span = pin.concurrency ? { from: pin.concurrency, to: pin.concurrency } : pair.span;
  const withinTarget = pair.runs.map((run) => {
    if (!span) return null;
    const profile = profileOf({ ...serverOfRun(run, context.model), kvPrecision }, [run]);
    const options = { ttftStatistic: target.ttftPercentile, span, pinnedSource: run.source };
    const curve = curveOf(profile, { ...context.workload, sessionTokPerS: undefined }, options);
    const point = 'code' in curve ? curve : operatingPoint(curve.points, target, span);
    return 'code' in point ? (point.code === 'target-missed' ? 0 : null) : point.outputTokPerS;
  });
  const isUsable = !withinTarget.includes(null) && withinTarget.some(Boolean);
  return new Map(pair.runs.map((run, i) => [run.engine, (isUsable ? withinTarget[i] : null) ?? topSpeedOf(run, pair)]));
}

function standingsOf(speeds: ReadonlyMap<string, number>, option: Option, context: Context, gapKept: number) {
  const own = speeds.get(option.server.engine.id) ?? 0;
  return [...speeds]
    .filter(([id, speed]) => id !== option.server.engine.id && speed > 0 && own > 0)
    .flatMap(([id, speed]): Standing | [] => {
      const engine = engineById(id);
      const change = changeEffortOf(engine, context.scenario);
      if (!startsInTime(change, context.usage)) return [];
      const relativeSpeed = (speed / own) ** gapKept;
      const capacityTokPerS = option.capacityTokPerS * relativeSpeed;
      const replica = { ...option.replica, capacityTokPerS, change };
      return { engine, relativeSpeed, bill: monthlyBill(replica, context.usage) };
    })
    .sort((a, b) => a.bill.totalUsd - b.bill.totalUsd);
}

const fastestIn = (speeds: ReadonlyMap<string, number>): string | undefined =>
  minBy(speeds, ([, speed]) => [-speed])?.[0];

/** The part of a comparison that holds at any volume or price, and so for as long as the set-up's curve does. */
const evidenceFor = oncePer((_curve: ServingCurve, server: Server, context: Context) => {
  const { engine, gpu, gpusPerReplica, draftTokens } = server;
  const pairs = pairsFor(context, gpu).filter(({ runs }) => runs.some((run) => run.engine === engine.id));
  const interest = {
    shape: context.workload,
    gpu: gpu.id,
    gpusPerReplica,
    layout: layoutOf(server),
    isSpeculative: draftTokens > 0,
  };
  const pair = bestPair(pairs, interest);
  if (!pair) return null;
  const [sample] = pair.runs;
  const speeds = speedsIn(pair, context);

  const elsewhere = pairs.filter(({ runs: [run] }) => run.source !== sample.source && run.gpu === sample.gpu);
  const disagrees = (other: Pair) => {
    const theirs = new Map([...speedsIn(other, context)].filter(([id]) => speeds.has(id)));
    return theirs.size > 1 && fastestIn(theirs) !== fastestIn(new Map([...speeds].filter(([id]) => theirs.has(id))));
  };
  const others = [...groupBy(elsewhere, ({ runs: [run] }) => run.source).values()];
  return { pair, speeds, dissent: others.flatMap((same) => bestPair(same, interest) ?? []).find(disagrees) ?? null };
});

/** Null if no pair of this model has the recommended engine in it, with a rival that runs on its GPU. */
export function compare(option: Option, context: Context): Comparison | null {
  const evidence = evidenceFor(option.curve, option.server, context);
  if (!evidence) return null;
  const { pair, speeds, dissent } = evidence;
  const isOnAnotherGpu = pair.runs[0].gpu !== option.server.gpu.id;
  return {
    pair,
    isOnAnotherGpu,
    rivals: standingsOf(speeds, option, context, isOnAnotherGpu ? GAP_KEPT_ON_ANOTHER_GPU : 1),
    missedTarget: [...speeds].filter(([, speed]) => speed === 0).map(([id]) => engineById(id)),
    dissent,
  };
}
