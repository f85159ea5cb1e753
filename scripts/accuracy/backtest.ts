import { groupBy, minBy } from '@/lib/base/collections';
import { mean, median, toDigits } from '@/lib/base/statistics';
import { engineById, gpuById } from '@/lib/catalog/catalog';
import type { Curve } from '@/lib/catalog/schema';
import { monthlyBill, type Replica, type Usage, usageOf } from '@/lib/cost/bill';
import { meanTokPerS } from '@/lib/cost/fleet';
import { listPriceOf, sellersOf } from '@/lib/cost/gpu-price';
import { variantOf } from '@/lib/options/context';
import { LEAST_SELLERS, OVERESTIMATED_VENDOR } from '@/lib/options/eligibility';
import { capacityOf } from '@/lib/performance/capacity';
import { preferredCurve } from '@/lib/performance/choose-curve';
import { Estimator } from '@/lib/performance/estimator';
import type { Target } from '@/lib/performance/operating-point';
import { setupOfCurve } from '@/lib/performance/published';
import { type Ranges, throughputRange } from '@/lib/performance/ranges';
import { workloadOf } from '@/lib/performance/scale';
import { curveAtWorkload, estimatedCurve, isScalable } from '@/lib/performance/serving-curve';
import type { ServingCurve } from '@/lib/performance/types';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { fitCalibration } from './fit';
import { groupsOfCurve, setupKey } from './trials';

export interface BacktestRow {
  quantile: number;
  shareOfRange: number;
  fleets: number;
  /** Fleets that could not carry the peak, even with their headroom. */
  shareTooSmall: number;
  /** The same among large fleets, which rounding up helps least. */
  shareOfLargeTooSmall: number;
  /** The same with the shapes at which only one set-up was run, so that there was nothing to choose. */
  shareTooSmallWithLoneSetups: number;
  /** The real bill of the chosen set-up over that of the best, where it meets the target at all. */
  meanOverspend: number;
  /** The bill shown, over the real bill of the same set-up. */
  medianBillError: number;
}

/** Quantiles of a normal distribution, each as a share of the way from its median to its 10th percentile. */
const CANDIDATES = [
  { quantile: 0.5, shareOfRange: 0 },
  { quantile: 0.4, shareOfRange: 0.198 },
  { quantile: 0.3, shareOfRange: 0.409 },
  { quantile: 0.25, shareOfRange: 0.526 },
  { quantile: 0.2, shareOfRange: 0.657 },
  { quantile: 0.15, shareOfRange: 0.809 },
  { quantile: 0.1, shareOfRange: 1 },
];

const LARGE_FLEET_REPLICAS = 10;
const MOST_FLEETS_TOO_SMALL = 0.1;

const TARGETS: Target[] = [
  { ttftMs: 1000, tokPerSPerUser: 20 },
  { ttftMs: 2000, tokPerSPerUser: 50 },
  { ttftMs: 5000, tokPerSPerUser: 10 },
].map((limits) => ({ ...limits, ttftPercentile: 'typical' }));

const USAGES: Usage[] = [1e9, 3e9, 1e10, 3e10, 1e11, 3e11].map((outputTokensPerMonth) => ({
  ...usageOf(DEFAULT_SCENARIO),
  outputTokensPerMonth,
}));

/** A set-up as it was estimated with its model hidden, and as it really ran. */
interface Trial {
  estimated: ServingCurve;
  real: ServingCurve;
  replica: Omit<Replica, 'capacityTokPerS'>;
}

function trialOf(run: Curve, estimator: Estimator, ranges: Ranges): Trial[] {
  const setup = { ...setupOfCurve(run), kvPrecision: null };
  const price = listPriceOf(run.gpu, DEFAULT_SCENARIO)?.(run.gpus);
  const estimated = estimatedCurve(setup, workloadOf(run), { speedOf: engineById('vllm') }, estimator);
  const real = curveAtWorkload(run, setup, workloadOf(run));
  if (!price || estimated.evidence === 'unavailable' || real.evidence === 'unavailable') return [];
  const range = throughputRange(estimator.profileOf(setup).reach, ranges);
  const replica = { ...price, gpusPerReplica: run.gpus, change: setup.engine.change };
  return [{ estimated: { ...estimated, throughputRange: range }, real, replica }];
}

const canWinUnrun = ({ gpu }: Curve): boolean =>
  gpuById(gpu).vendor !== OVERESTIMATED_VENDOR && sellersOf(gpu) >= LEAST_SELLERS;

/** For each hidden model, precision and request shape, the set-ups that a choice could be checked on. */
function choicesIn(curves: readonly Curve[], ranges: Ranges): Trial[][] {
  return [...groupBy(curves, (curve) => groupsOfCurve(curve).model).values()].flatMap((hidden) => {
    const estimator = new Estimator(fitCalibration(curves.filter((curve) => !hidden.includes(curve))));
    const plain = hidden.filter(
      (run) => isScalable(run) && !variantOf(run) && run.tuning !== 'defaults' && canWinUnrun(run),
    );
    return [...groupBy(plain, (run) => `${run.precision} ${run.inputTokens} ${run.outputTokens}`).values()].map(
      (alike) =>
        [...groupBy(alike, setupKey).values()].flatMap((same) =>
          trialOf(preferredCurve(same) ?? same[0], estimator, ranges),
        ),
    );
  });
}

function outcomesOf(trials: Trial[], target: Target, shareOfRange: number) {
  const plannedOn = (curve: ServingCurve, share: number) => {
    const capacity = capacityOf(curve, target, { shareOfRange: share });
    return 'reason' in capacity ? 0 : capacity.planned.outputTokPerS;
  };
  // A sweep that ends before the target binds, even when extended, does not say what the set-up can really do.
  const isKnown = ({ real }: Trial) => {
    const capacity = capacityOf(real, target, { shareOfRange: 0 });
    return 'reason' in capacity || capacity.point.limitedBy !== 'end-of-curve';
  };
  const sized = trials.filter(isKnown).map(({ estimated, real, replica }) => ({
    planned: { ...replica, capacityTokPerS: plannedOn(estimated, shareOfRange) },
    real: { ...replica, capacityTokPerS: plannedOn(real, 0) },
  }));
  return USAGES.flatMap((usage) => {
    const usdOf = (replica: Replica) => (replica.capacityTokPerS ? monthlyBill(replica, usage).totalUsd : Infinity);
    const chosen = minBy(sized, ({ planned }) => [usdOf(planned)]);
    const bestUsd = Math.min(...sized.map(({ real }) => usdOf(real)));
    if (!chosen?.planned.capacityTokPerS || bestUsd === Infinity) return [];
    const { replicas, totalUsd } = monthlyBill(chosen.planned, usage);
    return {
      isTooSmall: replicas * chosen.real.capacityTokPerS < meanTokPerS(usage) * usage.peakToMean,
      replicas,
      wasChoice: sized.length > 1,
      overspend: usdOf(chosen.real) / bestUsd - 1,
      billError: totalUsd / usdOf(chosen.real) - 1,
    };
  });
}

/** Hides a model, chooses a fleet from estimates, and prices that choice on the model's real curves. */
export function backtest(curves: readonly Curve[], ranges: Ranges): BacktestRow[] {
  const choices = choicesIn(curves, ranges);
  return CANDIDATES.map((candidate) => {
    const all = choices.flatMap((trials) =>
      TARGETS.flatMap((target) => outcomesOf(trials, target, candidate.shareOfRange)),
    );
    const outcomes = all.filter(({ wasChoice }) => wasChoice);
    const figure = (value: number | null) => toDigits(value ?? 0, 3);
    const shareTooSmall = (among: typeof outcomes) => figure(mean(among.map(({ isTooSmall }) => Number(isTooSmall))));
    return {
      ...candidate,
      fleets: outcomes.length,
      shareTooSmall: shareTooSmall(outcomes),
      shareOfLargeTooSmall: shareTooSmall(outcomes.filter(({ replicas }) => replicas >= LARGE_FLEET_REPLICAS)),
      shareTooSmallWithLoneSetups: shareTooSmall(all),
      meanOverspend: figure(mean(outcomes.map(({ overspend }) => overspend).filter(Number.isFinite))),
      medianBillError: figure(median(outcomes.map(({ billError }) => billError))),
    };
  });
}

/** The least cautious quantile at which few enough fleets are too small. Undefined if there is none. */
export const quantileFrom = (rows: readonly BacktestRow[]): BacktestRow | undefined =>
  rows.find(({ shareTooSmall }) => shareTooSmall <= MOST_FLEETS_TOO_SMALL);
