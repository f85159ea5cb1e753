import { recentCache } from '../base/cache';
import { type Capacity, capacityOf } from '../performance/capacity';
import { isOwn } from '../performance/choose-curve';
import { ttftAt } from '../performance/load-points';
import { withEstimatedTtft } from '../performance/ttft-tail';
import type { Evidence, ServingCurve, Setup, Unavailable, Warning } from '../performance/types';
import type { Context } from './context';
import { type Candidate, candidatesOf } from './setups';

/** Whose measurement a set-up rests on, surest first. */
export const TIERS = ['own', 'published', 'estimate'] as const;
export type Tier = (typeof TIERS)[number];

/** A set-up that meets the target. Nothing here depends on volume or price. */
export interface Sizing extends Capacity {
  key: string;
  setup: Setup;
  evidence: Evidence;
  tier: Tier;
  /** The throughput that sizes the fleet. */
  capacityTokPerS: number;
  /** Its source lacks the target's percentile. */
  isTtftEstimated: boolean;
  warnings: Warning[];
}

export interface RuledOut extends Unavailable {
  key: string;
  setup: Setup;
}

export const isSized = (result: Sizing | RuledOut): result is Sizing => result.evidence !== 'unavailable';

export const tokPerSPerGpu = ({ capacityTokPerS, setup }: Sizing): number => capacityTokPerS / setup.gpusPerReplica;

/** What the user measured on their own hardware outranks anything published or estimated. */
export function ownIfAny<Kind extends Sizing>(setups: readonly Kind[]): readonly Kind[] {
  const own = setups.filter(({ tier }) => tier === 'own');
  return own.length > 0 ? own : setups;
}

const tierOf = ({ basis }: ServingCurve): Tier => (!basis ? 'estimate' : isOwn(basis) ? 'own' : 'published');

const TTFT_UNCHECKED: Warning = {
  code: 'ttft-unchecked',
  message: 'Your curve has no TTFT, so the TTFT limit was not checked.',
};

export function sizeOf({ key, setup, curve }: Candidate, { scenario }: Context): Sizing | RuledOut {
  if (curve.evidence === 'unavailable') return { key, setup, ...curve };
  const { pin, target } = scenario;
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
  if ('reason' in capacity) return { key, setup, ...capacity };
  const { point, planned, range, extendedFrom } = capacity;
  const { evidence } = capacity.curve;
  return {
    key,
    setup,
    curve: capacity.curve,
    point,
    planned,
    range,
    extendedFrom,
    evidence: evidence === 'measured' && point.isInterpolated ? 'interpolated' : evidence,
    tier,
    capacityTokPerS: planned.outputTokPerS,
    isTtftEstimated: filled !== null && !skipsTtft,
    warnings: skipsTtft ? [...curve.warnings, TTFT_UNCHECKED] : curve.warnings,
  };
}

const recentSizings = recentCache<(Sizing | RuledOut)[]>(16);

/** Every set-up: sized, or ruled out with the reason. A change of volume, price or cadence works no curve out again. */
export function sizeSetups(context: Context): (Sizing | RuledOut)[] {
  const { precision, kvPrecision, pin, target, operations } = context.scenario;
  const ids = [...context.engines, ...context.gpus].map(({ id }) => id);
  const inputs = [
    precision,
    kvPrecision,
    pin,
    target,
    operations.nonNvidia,
    context.workload,
    ids,
    context.scenario.checkpoint,
  ];
  return recentSizings(context.curves, inputs, () => candidatesOf(context).map((each) => sizeOf(each, context)));
}
