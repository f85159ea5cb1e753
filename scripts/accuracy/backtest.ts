import { groupBy, minBy, unique } from '@/lib/base/collections';
import { mean, median, toDigits } from '@/lib/base/statistics';
import { engineById, gpuById } from '@/lib/catalog/catalog';
import type { Curve } from '@/lib/catalog/schema';
import { monthlyBill, type Replica, type Usage, usageOf } from '@/lib/cost/bill';
import { meanTokPerS } from '@/lib/cost/fleet';
import { listPriceOf } from '@/lib/cost/gpu-price';
import { sellersOf } from '@/lib/cost/list-rate';
import { LEAST_SELLERS, VENDOR_NEEDING_A_RUN } from '@/lib/options/eligibility';
import { capacityOf } from '@/lib/performance/capacity';
import { preferredCurve } from '@/lib/performance/choose-curve';
import { ESTIMATOR, Estimator } from '@/lib/performance/estimator';
import type { Target } from '@/lib/performance/operating-point';
import { workloadOf } from '@/lib/performance/scale';
import { scaledPrediction } from '@/lib/performance/scaled-prediction';
import type { BacktestRow } from '@/lib/performance/scorecard';
import type { Server } from '@/lib/performance/server';
import { serverOfRun } from '@/lib/performance/server';
import { estimatedCurve, isScalable } from '@/lib/performance/serving-curve';
import type { ServingCurve } from '@/lib/performance/types';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { fitCalibration, groupsOfCurve } from './fit';
import { isTunedSweep, setupKey } from './trials';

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

/**
 * A run, carried on by the model to every load that an estimate covers. To leave out the sweeps that end before the target
 * binds would keep a short sweep only when it is slow.
 */
function realCurveOf(run: Curve, server: Server, loads: number[]): ServingCurve | null {
  const scaled = scaledPrediction([run], server, workloadOf(run), ESTIMATOR);
  if (scaled.evidence === 'unavailable') return null;
  const all = unique([...loads, ...scaled.concurrencies]).sort((a, b) => a - b);
  return { evidence: 'measured', points: all.map(scaled.pointAt), basis: run, throughputRange: null, warnings: [] };
}

function trialOf(run: Curve, estimator: Estimator): Trial[] {
  const server = { ...serverOfRun(run), kvPrecision: null };
  const price = listPriceOf(run.gpu, DEFAULT_SCENARIO)?.(run.gpus);
  const estimated = estimatedCurve(server, workloadOf(run), { speedOf: engineById('vllm') }, estimator);
  if (!price || estimated.evidence === 'unavailable') return [];
  const real = realCurveOf(
    run,
    server,
    estimated.points.map(({ concurrency }) => concurrency),
  );
  if (!real) return [];
  // A run that gives only its mean TTFT is compared with the estimate's mean.
  const hasMedian = real.points.some(({ ttftMs }) => ttftMs.p50 !== undefined);
  const points = estimated.points.map((point) =>
    hasMedian ? point : { ...point, ttftMs: { mean: point.ttftMs.mean } },
  );
  const replica = { ...price, gpusPerReplica: run.gpus, change: server.engine.change };
  return [{ estimated: { ...estimated, points }, real, replica }];
}

const canWinUnrun = ({ gpu }: Curve): boolean =>
  gpuById(gpu).vendor !== VENDOR_NEEDING_A_RUN && sellersOf(gpu) >= LEAST_SELLERS;

/** For each hidden model, precision and request shape, the set-ups that were run. */
function choicesIn(curves: readonly Curve[]): Trial[][] {
  return [...groupBy(curves, (curve) => groupsOfCurve(curve).model).values()].flatMap((hidden) => {
    const plain = hidden.filter((run) => isScalable(run) && isTunedSweep(run) && canWinUnrun(run));
    if (plain.length === 0) return [];
    const estimator = new Estimator(fitCalibration(curves.filter((curve) => !hidden.includes(curve))));
    return [...groupBy(plain, (run) => `${run.precision} ${run.inputTokens} ${run.outputTokens}`).values()].map(
      (alike) =>
        [...groupBy(alike, setupKey).values()].flatMap((same) => trialOf(preferredCurve(same) ?? same[0], estimator)),
    );
  });
}

function outcomesOf(trials: Trial[], target: Target, shareOfRange: number) {
  const plannedOn = (curve: ServingCurve, share: number) => {
    const capacity = capacityOf(curve, target, { shareOfRange: share });
    return 'code' in capacity ? 0 : capacity.planned.outputTokPerS;
  };
  const sized = trials.map(({ estimated, real, replica }) => ({
    planned: { ...replica, capacityTokPerS: plannedOn(estimated, shareOfRange) },
    real: { ...replica, capacityTokPerS: plannedOn(real, 0) },
  }));
  return USAGES.flatMap((usage) => {
    const usdOf = (replica: Replica) => (replica.capacityTokPerS ? monthlyBill(replica, usage).totalUsd : Infinity);
    const chosen = minBy(sized, ({ planned }) => [usdOf(planned)]);
    const bestUsd = Math.min(...sized.map(({ real }) => usdOf(real)));
    if (!chosen?.planned.capacityTokPerS) return [];
    const { replicas, totalUsd } = monthlyBill(chosen.planned, usage);
    return {
      isTooSmall: replicas * chosen.real.capacityTokPerS < meanTokPerS(usage) * usage.peakToMean,
      replicas,
      overspend: usdOf(chosen.real) / bestUsd - 1,
      billError: totalUsd / usdOf(chosen.real) - 1,
    };
  });
}

/** Hides a model, chooses a fleet from estimates, and prices that choice on the model's real curves. */
export function backtest(curves: readonly Curve[]): BacktestRow[] {
  const choices = choicesIn(curves);
  return CANDIDATES.map((candidate) => {
    const outcomes = choices.flatMap((trials) =>
      TARGETS.flatMap((target) => outcomesOf(trials, target, candidate.shareOfRange)),
    );
    const figure = (value: number | null) => toDigits(value ?? 0, 3);
    const shareTooSmall = (among: typeof outcomes) => figure(mean(among.map(({ isTooSmall }) => Number(isTooSmall))));
    const billError = (among: typeof outcomes) => figure(median(among.map((each) => each.billError)));
    const large = outcomes.filter(({ replicas }) => replicas >= LARGE_FLEET_REPLICAS);
    return {
      ...candidate,
      fleets: outcomes.length,
      shareTooSmall: shareTooSmall(outcomes),
      shareOfLargeTooSmall: shareTooSmall(large),
      meanOverspend: figure(mean(outcomes.map(({ overspend }) => overspend).filter(Number.isFinite))),
      medianBillError: billError(outcomes),
      medianBillErrorOfLarge: billError(large),
    };
  });
}

/** The least cautious quantile at which few enough fleets are too small, also among large ones. Undefined if there is none. */
export const quantileFrom = (rows: readonly BacktestRow[]): BacktestRow | undefined =>
  rows.find(
    ({ shareTooSmall, shareOfLargeTooSmall }) => Math.max(shareTooSmall, shareOfLargeTooSmall) <= MOST_FLEETS_TOO_SMALL,
  );
