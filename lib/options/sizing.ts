import { recentCache } from '../base/cache';
import type { Engine } from '../catalog/schema';
import { changeEffortOf, startsInTime } from '../cost/bill';
import { type Capacity, capacityOf, plannedLoadOf } from '../performance/capacity';
import { isOwn } from '../performance/choose-curve';
import { type Slowdown, slowdownOf } from '../performance/correction';
import { curveOf, type ServingCurve } from '../performance/curve';
import { isUnavailable, type Unavailable, unavailable, type Warning } from '../performance/reasons';
import type { Server } from '../performance/server';
import { type SessionLimit, steadyStateAt } from '../performance/sessions';
import { cachedShareOf } from '../performance/types';
import { type Context, isBarred } from './context';
import { type Setup, setupsOf } from './setups';

/** Whose measurement a set-up rests on, surest first. */
export const TIERS = ['own', 'published', 'estimate'] as const;
export type Tier = (typeof TIERS)[number];

/** A set-up that meets the target. Nothing here depends on volume or price. */
export interface Sizing extends Capacity {
  key: string;
  server: Server;
  tier: Tier;
  /** The throughput that sizes the fleet. */
  capacityTokPerS: number;
  /** The share of each prompt that comes from the cache. */
  cacheHitShare: number;
  sessionLimit: SessionLimit | null;
  warnings: Warning[];
}

export type RuledOut = Unavailable & { key: string; server: Server };

export const isSized = (result: Sizing | RuledOut): result is Sizing => result.evidence !== 'unavailable';

export const tokPerSPerGpu = ({ capacityTokPerS, server }: Sizing): number => capacityTokPerS / server.gpusPerReplica;

/** What the user measured on their own hardware outranks anything published or estimated. */
export function ownIfAny<Kind extends Sizing>(setups: readonly Kind[]): readonly Kind[] {
  const own = setups.filter(({ tier }) => tier === 'own');
  return own.length > 0 ? own : setups;
}

/** A draft, or a longer one, that gains less than this is not worth its risk. */
const LEAST_DRAFT_GAIN = 1.02;

function obstacleOf(engine: Engine, context: Context): Unavailable | null {
  const { scenario, usage } = context;
  if (isBarred(engine, context)) return unavailable({ code: 'non-nvidia' });
  const startsLate = usage.deadlineHours !== undefined && !startsInTime(changeEffortOf(engine, scenario), usage);
  return startsLate ? unavailable({ code: 'starts-too-late' }) : null;
}

function sizingOf(key: string, server: Server, capacity: Capacity, { workload, target }: Context): Sizing {
  const { curve, point, planned } = capacity;
  const state = curve.histories && steadyStateAt(point, curve.histories);
  const skipsTtft = point.ttftMs === null && target.ttftMs !== null;
  return {
    key,
    server: state?.needsOffload === false ? { ...server, offloadBytes: 0 } : server,
    tier: curve.basis ? (isOwn(curve.basis) ? 'own' : 'published') : 'estimate',
    capacityTokPerS: planned.outputTokPerS,
    cacheHitShare: Math.max(workload.sharedPrefixShare, cachedShareOf(workload) * (state?.shareHit ?? 1)),
    sessionLimit: state?.limit ?? null,
    warnings: skipsTtft ? [...curve.warnings, { code: 'ttft-unchecked' }] : curve.warnings,
    ...capacity,
  };
}

/** A set-up at the draft length that serves most, or else why it serves nothing. */
function sizeSetup({ key, profiles }: Setup, context: Context, slowdown?: Slowdown): Sizing | RuledOut | null {
  const { workload, target } = context;
  const { source: pinnedSource, concurrency } = context.scenario.pin;
  const span = concurrency ? { from: concurrency, to: concurrency } : null;
  const options = { ttftStatistic: target.ttftPercentile, span, pinnedSource, slowdown };
  let best: { server: Server; curve: ServingCurve; tokPerS: number } | undefined;
  let miss: RuledOut | undefined;
  for (const profile of profiles) {
    const { server } = profile;
    const curve = obstacleOf(server.engine, context) ?? curveOf(profile, workload, options);
    const load = isUnavailable(curve) ? curve : plannedLoadOf(curve, target, span);
    if (isUnavailable(load)) {
      // The longest draft comes nearest to a speed that all miss.
      if (!miss || (load.code === 'target-missed' && load.bestTokPerS)) miss = { key, server, ...load };
    } else if (!isUnavailable(curve) && load.outputTokPerS > (best?.tokPerS ?? 0) * LEAST_DRAFT_GAIN) {
      best = { server, curve, tokPerS: load.outputTokPerS };
    }
  }
  if (!best) return miss ?? null;
  const capacity = capacityOf(best.curve, target, span);
  return isUnavailable(capacity)
    ? { key, server: best.server, ...capacity }
    : sizingOf(key, best.server, capacity, context);
}

const ownProfileOf = ({ profiles }: Setup) => profiles.find(({ anchors }) => anchors.some(({ run }) => isOwn(run)));

/** Where all of the user's own runs miss the target, other set-ups are taken to fall as far short as theirs did. */
function slowdownIfAllMiss(own: ReadonlyMap<Setup, Sizing | RuledOut | null>): Slowdown | undefined {
  if ([...own.values()].some((result) => result && isSized(result))) return undefined;
  const [missed] = [...own].find(([, result]) => result && !isSized(result) && result.code === 'target-missed') ?? [];
  const profile = missed && ownProfileOf(missed);
  return profile && slowdownOf(profile);
}

function sizeAll(context: Context): (Sizing | RuledOut)[] {
  const setups = setupsOf(context);
  const own = new Map(setups.filter(ownProfileOf).map((setup) => [setup, sizeSetup(setup, context)]));
  const slowdown = slowdownIfAllMiss(own);
  return setups.flatMap((setup) => {
    const result = own.get(setup) ?? sizeSetup(setup, context, slowdown);
    return result && (isSized(result) || setup.isExpected || result.code === 'target-missed') ? result : [];
  });
}

const recentSizings = recentCache<(Sizing | RuledOut)[]>(8);

/** Every set-up: sized, or ruled out with the reason. A change of volume, price or cadence works no curve out again. */
export function sizeSetups(context: Context): (Sizing | RuledOut)[] {
  const { precision, kvPrecision, pin, fleet } = context.scenario;
  const inputs = [
    [precision, kvPrecision, pin, fleet.existing, fleet.hostMemoryGbPerGpu, context.target, context.workload],
    context.gpus.map(({ id }) => id),
    context.mostGpusPerReplica,
    context.engines.map((engine) => [engine.id, obstacleOf(engine, context)]),
  ];
  return recentSizings(context.curves, inputs, () => sizeAll(context));
}
