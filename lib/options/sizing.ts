import { recentCache } from '../base/cache';
import type { Engine } from '../catalog/schema';
import { changeEffortOf, startsInTime } from '../cost/bill';
import { type Capacity, capacityOf, type Load } from '../performance/capacity';
import { isOwn } from '../performance/choose-curve';
import { ttftAt } from '../performance/load-points';
import type { Unavailable, Warning } from '../performance/reasons';
import { unavailable } from '../performance/reasons';
import type { Server } from '../performance/server';
import { historiesInPool, sessionsHeld } from '../performance/sessions';
import { doesNotFit } from '../performance/support';
import { withEstimatedTtft } from '../performance/ttft-tail';
import type { Evidence, ServingCurve } from '../performance/types';
import { cachedShareOf } from '../performance/types';
import type { Sessions } from '../scenario/volume';
import type { Context } from './context';
import { type Candidate, candidatesOf } from './setups';

/** Whose measurement a set-up rests on, surest first. */
export const TIERS = ['own', 'published', 'estimate'] as const;
export type Tier = (typeof TIERS)[number];

/** A set-up that meets the target. Nothing here depends on volume or price. */
export interface Sizing extends Capacity {
  key: string;
  server: Server;
  evidence: Evidence;
  tier: Tier;
  /** The throughput that sizes the fleet. */
  capacityTokPerS: number;
  /** Its source lacks the target's percentile. */
  isTtftEstimated: boolean;
  /** The share of each prompt that comes from the cache. */
  cacheHitShare: number;
  /** For agent sessions, what limits a replica. `recompute` is speed, with the histories let go. */
  sessionLimit: 'memory' | 'speed' | 'recompute' | null;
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

const tierOf = ({ basis }: ServingCurve): Tier => (!basis ? 'estimate' : isOwn(basis) ? 'own' : 'published');

const TTFT_UNCHECKED: Warning = { code: 'ttft-unchecked' };

const STARTS_TOO_LATE = unavailable({ code: 'starts-too-late' });

const startsLate = (engine: Engine, { scenario, usage }: Context): boolean =>
  usage.deadlineHours !== undefined && !startsInTime(changeEffortOf(engine, scenario), usage);

function sizeOf({ key, server, curve }: Candidate, context: Context): Sizing | RuledOut {
  if (curve.evidence === 'unavailable') return { key, server, ...curve };
  if (startsLate(server.engine, context)) return { key, server, ...STARTS_TOO_LATE };
  const { scenario, target, workload } = context;
  const { pin } = scenario;
  const tier = tierOf(curve);
  const filled = withEstimatedTtft(curve, target.ttftPercentile);
  const skipsTtft =
    tier === 'own' &&
    target.ttftMs !== null &&
    (filled ?? curve).points.every((point) => ttftAt(point.ttftMs, target.ttftPercentile) === null);
  const capacity = capacityOf(filled ?? curve, skipsTtft ? { ...target, ttftMs: null } : target, {
    pinnedConcurrency: pin.concurrency,
    mayExtend: !pin.source,
  });
  if ('code' in capacity) return { key, server, ...capacity };
  const { point, planned, range, extendedFrom } = capacity;
  const { evidence } = capacity.curve;
  return {
    key,
    server,
    curve: capacity.curve,
    point,
    planned,
    range,
    extendedFrom,
    evidence: evidence === 'measured' && point.isInterpolated ? 'interpolated' : evidence,
    tier,
    capacityTokPerS: planned.outputTokPerS,
    isTtftEstimated: filled !== null && !skipsTtft,
    cacheHitShare: cachedShareOf(workload),
    sessionLimit: null,
    warnings: skipsTtft ? [...curve.warnings, TTFT_UNCHECKED] : curve.warnings,
  };
}

const sizeAll = (context: Context) => candidatesOf(context).map((each) => sizeOf(each, context));

function withHistoriesHeld(sizing: Sizing, { workload }: Context, { tokPerSEach }: Sessions): Sizing {
  const mostTokPerS = sessionsHeld(historiesInPool(sizing.server, workload)) * tokPerSEach;
  const capped = ({ concurrency, outputTokPerS }: Load): Load => {
    const share = Math.min(1, mostTokPerS / outputTokPerS);
    return { concurrency: concurrency * share, outputTokPerS: outputTokPerS * share };
  };
  const planned = capped(sizing.planned);
  const { range } = sizing;
  return {
    ...sizing,
    planned,
    range: range && { low: range.low && capped(range.low), high: capped(range.high) },
    capacityTokPerS: planned.outputTokPerS,
    sessionLimit: mostTokPerS < sizing.capacityTokPerS ? 'memory' : 'speed',
  };
}

/**
 * A replica either takes no more sessions than it can hold the histories of, or lets them go and reads each prompt anew.
 * The second carries more where turns are far apart. In between lies the cliff, on which no fleet is planned.
 */
function sizeForSessions(context: Context, sessions: Sessions): (Sizing | RuledOut)[] {
  const uncached = sizeAll({ ...context, workload: { ...context.workload, historyShare: 0 } }).filter(isSized);
  const recomputing = new Map(uncached.map((sizing) => [sizing.key, sizing]));
  return sizeAll(context).map((cached) => {
    const held = isSized(cached) ? withHistoriesHeld(cached, context, sessions) : null;
    const other = recomputing.get(cached.key);
    if (other && other.capacityTokPerS > (held?.capacityTokPerS ?? 0)) return { ...other, sessionLimit: 'recompute' };
    if (!held) return cached;
    return held.capacityTokPerS > 0 ? held : { key: held.key, server: held.server, ...doesNotFit(context.workload) };
  });
}

const recentSizings = recentCache<(Sizing | RuledOut)[]>(16);

/** Every set-up: sized, or ruled out with the reason. A change of volume, price or cadence works no curve out again. */
export function sizeSetups(context: Context): (Sizing | RuledOut)[] {
  const { precision, kvPrecision, pin, operations } = context.scenario;
  const ids = [...context.engines, ...context.gpus].map(({ id }) => id);
  const inputs = [
    precision,
    kvPrecision,
    pin,
    context.target,
    context.sessions?.tokPerSEach,
    operations.nonNvidia,
    context.workload,
    ids,
    context.engines.map((engine) => startsLate(engine, context)),
    context.scenario.checkpoint,
  ];
  return recentSizings(context.curves, inputs, () =>
    context.sessions ? sizeForSessions(context, context.sessions) : sizeAll(context),
  );
}
