import { replicasFor } from '../cost/fleet';
import { ttftAt } from '../performance/load-points';
import { type LoadSpan, type OperatingPoint, operatingPoint, type Target } from '../performance/operating-point';
import type { Evidence, LoadPoint, ServingCurve, Setup, Unavailable, Warning } from '../performance/types';
import { userTokPerS } from '../scenario/volume';
import type { Context } from './context';
import { isOwn } from './evidence';

/** A set-up that meets the target, and the fleet that it takes. */
export interface SizedOption {
  key: string;
  setup: Setup;
  curve: ServingCurve;
  point: OperatingPoint;
  evidence: Evidence;
  /** The throughput that counts towards the demand. */
  capacityTokPerS: number;
  /** Its 80% range. `low` is null when the slow end misses the target. Null for a measurement. */
  capacityRange: { low: number | null; high: number } | null;
  concurrencyRange: { low: number; high: number } | null;
  replicas: number;
  warnings: Warning[];
}

export interface RuledOut extends Unavailable {
  key: string;
  setup: Setup;
}

export const keyOf = ({ engine, gpu, gpusPerReplica }: Setup): string => `${engine.id}/${gpu.id}/${gpusPerReplica}`;

export const ruleOut = (setup: Setup, why: Unavailable): RuledOut => ({ key: keyOf(setup), setup, ...why });

export const isSized = (option: SizedOption | RuledOut): option is SizedOption => option.evidence !== 'unavailable';

/** The capacity at the slow end of its range: 0 where that end misses the target. */
export const slowTokPerSOf = ({ capacityRange, capacityTokPerS }: SizedOption): number =>
  capacityRange ? (capacityRange.low ?? 0) : capacityTokPerS;

type Load = Pick<LoadPoint, 'concurrency' | 'outputTokPerS'>;

/** Traffic stated in users needs a slot for each of them, however fast the tokens come. */
function capacityAt(point: Load, { scenario }: Context): number {
  if (scenario.traffic.concurrentUsers === undefined) return point.outputTokPerS;
  return Math.min(point.outputTokPerS, point.concurrency * userTokPerS(scenario));
}

/** A replica that is slower by some factor behaves like this one under a target that is tighter by that factor. */
function loadIfFasterBy(factor: number, curve: ServingCurve, target: Target, span?: LoadSpan): Load | null {
  const equivalent: Target = {
    ttftPercentile: target.ttftPercentile,
    ttftMs: target.ttftMs && target.ttftMs * factor,
    tokPerSPerUser: target.tokPerSPerUser && target.tokPerSPerUser / factor,
  };
  const point = operatingPoint(curve.points, equivalent, span);
  return 'reason' in point ? null : { concurrency: point.concurrency, outputTokPerS: point.outputTokPerS * factor };
}

const TTFT_UNCHECKED: Warning = {
  code: 'ttft-unchecked',
  message: 'Your curve has no TTFT, so the TTFT limit was not checked.',
};

/** Finds the operating point on a curve and sizes the fleet from it. */
export function sizeOption(
  setup: Setup,
  curve: ServingCurve,
  context: Context,
  comparedSpan?: LoadSpan,
): SizedOption | RuledOut {
  const { pin, target: asked } = context.scenario;
  const span = pin.concurrency === null ? comparedSpan : { from: pin.concurrency, to: pin.concurrency };
  const skipsTtft =
    isOwn(curve.basis) &&
    asked.ttftMs !== null &&
    asked.ttftPercentile === 'typical' &&
    curve.points.every((point) => ttftAt(point.ttftMs, 'typical') === null);
  const target = skipsTtft ? { ...asked, ttftMs: null } : asked;

  const point = operatingPoint(curve.points, target, span);
  if ('reason' in point) return ruleOut(setup, point);
  const capacityTokPerS = capacityAt(point, context);
  const range = curve.throughputRange;
  const slow = range && loadIfFasterBy(range.low, curve, target, span);
  const fast = (range && loadIfFasterBy(range.high, curve, target, span)) ?? point;
  return {
    key: keyOf(setup),
    setup,
    curve,
    point,
    evidence: curve.evidence === 'measured' && point.isInterpolated ? 'interpolated' : curve.evidence,
    capacityTokPerS,
    capacityRange: range && { low: slow && capacityAt(slow, context), high: capacityAt(fast, context) },
    concurrencyRange: range && { low: slow?.concurrency ?? 0, high: fast.concurrency },
    replicas: replicasFor(capacityTokPerS, context.usage),
    warnings: skipsTtft ? [...curve.warnings, TTFT_UNCHECKED] : curve.warnings,
  };
}
