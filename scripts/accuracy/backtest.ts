import { groupBy, minBy } from '@/lib/base/collections';
import { mean, median, toDigits } from '@/lib/base/statistics';
import type { Curve } from '@/lib/catalog/schema';
import { changeEffortOf, monthlyBill, type Replica, type Usage, usageOf } from '@/lib/cost/bill';
import { listPriceOf } from '@/lib/cost/gpu-price';
import { sellersOf } from '@/lib/cost/list-rate';
import { LEAST_SELLERS, VENDOR_NEEDING_A_RUN } from '@/lib/options/eligibility';
import { isPlannedOn } from '@/lib/options/evidence';
import { capacityOf, type Planning } from '@/lib/performance/capacity';
import { preferredCurve } from '@/lib/performance/choose-curve';
import { curveOf, type ServingCurve } from '@/lib/performance/curve';
import { operatingPoint, type Target } from '@/lib/performance/operating-point';
import { profileOf } from '@/lib/performance/profile';
import { isUnavailable } from '@/lib/performance/reasons';
import type { BacktestRow } from '@/lib/performance/scorecard';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { groupsOfSeries } from './fit';
import { HIDDEN_MODEL, HIDDEN_SHAPE } from './scorecard-plan';
import type { Series } from './series';
import { foldsOf, type GroupTrial, isSoundSweep, type Knowledge, setupOf } from './trials';

const LARGE_FLEET_REPLICAS = 10;
const SHARE_UNDER_BUDGET = 0.9;

const TARGETS: Target[] = [
  { ttftMs: 1000, tokPerSPerUser: 20 },
  { ttftMs: 2000, tokPerSPerUser: 50 },
  { ttftMs: 5000, tokPerSPerUser: 10 },
].map((limits) => ({ ...limits, ttftPercentile: 'typical' }));

const USAGES: Usage[] = [1e9, 3e9, 1e10, 3e10, 1e11, 3e11].map((outputTokensPerMonth) => ({
  ...usageOf(DEFAULT_SCENARIO),
  outputTokensPerMonth,
}));

/** A server as the product saw it with some runs hidden, and as it really ran. */
interface Candidate {
  predicted: ServingCurve;
  /** Its run, carried on past its ends. To leave out sweeps that end early would keep a short one only when it is slow. */
  real: ServingCurve;
  replica: Omit<Replica, 'capacityTokPerS'>;
}

function candidateOf(series: Series, { calibration, runsOf }: Knowledge): Candidate | [] {
  const { server, workload, points } = series;
  const price = listPriceOf(server.gpu.id, DEFAULT_SCENARIO)?.(server.gpusPerReplica);
  // A run that gives only its mean TTFT is compared with the predicted mean.
  const options = { ttftStatistic: points.some(({ ttftMs }) => ttftMs.p50) ? 'typical' : 'mean' } as const;
  const predicted = curveOf(
    profileOf({ ...server, kvPrecision: null }, runsOf(series), calibration),
    workload,
    options,
  );
  const real = curveOf(profileOf(server, [series.curve as Curve]), workload, options);
  if (!price || isUnavailable(predicted) || isUnavailable(real)) return [];
  const change = changeEffortOf(server.engine, DEFAULT_SCENARIO);
  return { predicted, real, replica: { ...price, gpusPerReplica: server.gpusPerReplica, change } };
}

const couldWin = (series: Series): boolean =>
  isSoundSweep(series) &&
  isPlannedOn(series.curve as Curve) &&
  series.server.gpu.vendor !== VENDOR_NEEDING_A_RUN &&
  sellersOf(series.server.gpu.id) >= LEAST_SELLERS;

/** For each hidden model, precision and request shape: the servers that were run, and so can be priced both ways. */
function choicesIn(all: readonly Series[], trial: GroupTrial): Candidate[][] {
  const choiceOf = (series: Series) =>
    [
      groupsOfSeries(series).model,
      series.server.precision,
      series.workload.inputTokens,
      series.workload.outputTokens,
    ].join();
  const serverOf = (series: Series) =>
    [setupOf(series), series.server.attentionRanks, series.server.draftTokens].join();
  const preferredOf = (same: Series[]) => {
    const run = preferredCurve(same.flatMap(({ curve }) => curve ?? []));
    return same.find(({ curve }) => curve === run) as Series;
  };
  return foldsOf(all, { ...trial, isScored: couldWin }).flatMap(({ hidden, knowledge }) =>
    [...groupBy(hidden, choiceOf).values()].map((alike) =>
      [...groupBy(alike, serverOf).values()].flatMap((same) => candidateOf(preferredOf(same), knowledge)),
    ),
  );
}

/** The cheapest fleet at each volume, with the bill that was shown for it and the real one. */
function fleetsOf(candidates: Candidate[], target: Target, places: Planning) {
  const sized = candidates.flatMap(({ predicted, real, replica }) => {
    const [capacity, truth] = [capacityOf(predicted, target, null, places), operatingPoint(real.points, target)];
    if (isUnavailable(capacity)) return [];
    const { planned, range, evidence } = capacity;
    return { replica, evidence, planned, slow: range ? range.low : planned, real: isUnavailable(truth) ? null : truth };
  });
  return USAGES.flatMap((usage) => {
    const billOf = (each: (typeof sized)[number], load: 'planned' | 'slow' | 'real') =>
      each[load] && monthlyBill({ ...each.replica, capacityTokPerS: each[load].outputTokPerS }, usage);
    const usdOf = (each: (typeof sized)[number], load: 'planned' | 'slow' | 'real') =>
      billOf(each, load)?.totalUsd ?? Infinity;
    const chosen = minBy(sized, (each) => [usdOf(each, 'planned')]);
    if (!chosen) return [];
    // As in a plan, the budget is that of the set-up which costs least if all run slow.
    const fallback = minBy(sized, (each) => [usdOf(each, 'slow')]) ?? chosen;
    const budgetUsd = usdOf(fallback, 'slow');
    return {
      evidence: chosen.evidence,
      isLarge: (billOf(chosen, 'planned')?.replicas ?? 0) >= LARGE_FLEET_REPLICAS,
      billError: usdOf(chosen, 'planned') / usdOf(chosen, 'real') - 1,
      isUnderBudget: budgetUsd < Infinity && Math.min(usdOf(chosen, 'real'), usdOf(fallback, 'real')) <= budgetUsd,
    };
  });
}

type Fleet = ReturnType<typeof fleetsOf>[number];

function rowOf(fleets: readonly Fleet[]) {
  const figure = (value: number | null) => toDigits(value ?? 0, 3);
  return {
    fleets: fleets.length,
    medianBillError: figure(median(fleets.map(({ billError }) => billError))),
    medianMiss: figure(median(fleets.map(({ billError }) => Math.abs(billError)))),
    shareUnderBudget: figure(mean(fleets.map(({ isUnderBudget }) => Number(isUnderBudget)))),
  };
}

const twentieths = (count: number): number[] => Array.from({ length: count + 1 }, (_, step) => (0 - step) / 20);

/**
 * Hides a model, or a request shape, chooses fleets from what is left, and prices each choice on its real runs. It returns
 * the places in the range that suit all four kinds of fleet best, and how each kind fares at them.
 */
export function backtest(all: readonly Series[]): { places: Planning; rows: BacktestRow[] } {
  const kinds = [
    { evidence: 'estimated', choices: choicesIn(all, HIDDEN_MODEL) },
    { evidence: 'scaled', choices: choicesIn(all, HIDDEN_SHAPE) },
  ] as const;
  const rowsAt = (places: Planning): BacktestRow[] =>
    kinds.flatMap(({ evidence, choices }) => {
      const fleets = choices
        .flatMap((candidates) => TARGETS.flatMap((target) => fleetsOf(candidates, target, places)))
        .filter((fleet) => fleet.evidence === evidence);
      return [false, true].map((isLarge) => ({
        evidence,
        isLarge,
        ...rowOf(fleets.filter((fleet) => fleet.isLarge || !isLarge)),
      }));
    });
  const bestOf = (tried: Planning[], missOf: (row: BacktestRow) => number) =>
    minBy(tried, (places) => [Math.max(...rowsAt(places).map((row) => Math.abs(missOf(row))))]) as Planning;
  const expected = bestOf(
    twentieths(12).map((expectedPlace) => ({ expectedPlace, budgetPlace: -1 })),
    (row) => row.medianBillError,
  );
  const places = bestOf(
    twentieths(24).map((further) => ({ ...expected, budgetPlace: toDigits(further - 0.7, 3) })),
    (row) => row.shareUnderBudget - SHARE_UNDER_BUDGET,
  );
  return { places, rows: rowsAt(places) };
}
