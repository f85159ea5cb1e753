import { oncePer } from '../base/cache';
import { minBy, unique } from '../base/collections';
import { monthsAfter } from '../base/day';
import { sum } from '../base/statistics';
import type { Bill } from '../cost/bill';
import { type Staircase, TIE } from '../cost/staircase';
import type { Offer, Option } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { LIMITS } from '../scenario/limits';
import { type ClosedBill, closedBillOf, seatBillOf } from './alternatives';
import {
  type Contract,
  contractsWithin,
  engineAndGpuOf,
  onDemandStaircaseOf,
  splitBy,
  usdUnder,
  wholeMachinesNear,
} from './commitment';
import { apiBillOf, type HostedBill, hostedBillOf } from './hosted';
import { fleetsOf, optionOn, staircaseOf } from './ways';

/** One way to pay, over the forecast's months. */
export interface Outlook {
  monthlyUsd: number[];
  totalUsd: number;
}

export interface FleetOutlook extends Outlook {
  /** One for each month. */
  fleets: Option[];
  /** The total if each month costs its figure to budget. Null where the bills are measured, or one has no such figure. */
  budgetUsd: number | null;
}

export interface Commitment extends FleetOutlook {
  contract: Contract;
  gpus: number;
  /** What it costs beyond renting on demand, if the traffic stays as typed. Negative if it still saves. */
  lossWithoutGrowthUsd: number;
}

export interface Forecast {
  /** Output tokens in each month. */
  volumes: number[];
  onDemand: FleetOutlook | null;
  /** The commitment with the lowest total. `unpriced` if no term price is known, and `dearer` if none saves. */
  committed: Commitment | 'unpriced' | 'dearer';
  owned: FleetOutlook | null;
  hosted: Outlook | null;
  closed: Outlook | null;
  seats: Outlook | null;
}

const outlookOf = (monthlyUsd: number[]): Outlook => ({ monthlyUsd, totalUsd: sum(monthlyUsd) });

function fleetOutlookOf(fleets: Option[], usdOf = (bill: Bill, _month: number) => bill.totalUsd): FleetOutlook {
  const budgets = fleets.map(({ bill, billRange }, month) => {
    const high = billRange ? billRange.high : bill;
    return high ? usdOf(high, month) : Infinity;
  });
  const hasBudget = fleets.some(({ billRange }) => billRange) && !budgets.includes(Infinity);
  return {
    ...outlookOf(fleets.map(({ bill }, month) => usdOf(bill, month))),
    fleets,
    budgetUsd: hasBudget ? sum(budgets) : null,
  };
}

const fleetAt = (outputTokensPerMonth: number, staircase: Staircase<Offer>, plan: Plan, fallbacks = staircase) =>
  optionOn(staircase, { ...plan, usage: { ...plan.usage, outputTokensPerMonth } }, fallbacks) ?? [];

const keyOf = (option: Option): string => engineAndGpuOf({ sizing: option });

/** Each engine and GPU that a staircase holds, with its cheapest bill in each month. */
const routesOf = (staircase: Staircase<Offer>, volumes: number[]) =>
  splitBy(staircase, engineAndGpuOf).map((own) => ({
    key: engineAndGpuOf(own.items[0] as Offer),
    staircase: own,
    monthlyUsd: volumes.map((volume) => own.usdAt(volume)),
  }));
type Route = ReturnType<typeof routesOf>[number];

/** The cheapest route for each month, from the one that is chosen today, where each change must save more than a tie. */
function cheapestPath(routes: Route[], first: Route): Route[] {
  const changeUsd = (TIE - 1) * Math.min(...routes.map(({ monthlyUsd }) => sum(monthlyUsd)));
  let paths = routes.map((route) => ({ route, months: [] as Route[], usd: route === first ? 0 : changeUsd }));
  const cheapest = () => minBy(paths, ({ usd }) => [usd]) as (typeof paths)[number];
  for (const month of first.monthlyUsd.keys()) {
    const best = cheapest();
    paths = paths.map(({ route, months, usd }) => {
      const before = usd <= best.usd + changeUsd ? { months, usd } : { ...best, usd: best.usd + changeUsd };
      return { route, months: [...before.months, route], usd: before.usd + (route.monthlyUsd[month] ?? 0) };
    });
  }
  return cheapest().months;
}

const onDemandTodayOf = oncePer((plan: Plan): Option | null => optionOn(onDemandStaircaseOf(plan), plan));

function onDemandOf(volumes: number[], plan: Plan): FleetOutlook | null {
  const staircase = onDemandStaircaseOf(plan);
  const today = onDemandTodayOf(plan);
  const routes = routesOf(staircase, volumes);
  const first = today && routes.find(({ key }) => key === keyOf(today));
  if (!first) return null;
  const path = cheapestPath(routes, first);
  return fleetOutlookOf(path.flatMap((route, month) => fleetAt(volumes[month] ?? 0, route.staircase, plan, staircase)));
}

/** Servers that were bought stay bought, so there is one kind throughout, and the fleet never shrinks. */
function ownedOf(volumes: number[], plan: Plan): FleetOutlook | null {
  const today = fleetsOf(plan).owned;
  if (!today) return null;
  const staircase = staircaseOf('owned', plan);
  const peaks = volumes.map((volume) => Math.max(volume, plan.usage.outputTokensPerMonth));
  const route = minBy(routesOf(staircase, peaks), ({ key, monthlyUsd }) => [
    sum(monthlyUsd) * (key === keyOf(today) ? 1 : TIE),
  ]) as Route;
  return fleetOutlookOf(peaks.flatMap((volume) => fleetAt(volume, route.staircase, plan, staircase)));
}

/** The best count of GPUs under one contract. A term is renewed for as long as a whole one fits. */
function commitmentUnder(contract: Contract, volumes: number[], plan: Plan): Commitment | undefined {
  const term = contract.termMonths ?? volumes.length;
  const committedMonths = Math.floor(volumes.length / term) * term;
  const isTermOnly = contract.onDemandUsdPerGpuHour === null;
  if (isTermOnly && committedMonths < volumes.length) return undefined;
  const usdWith = (gpus: number) => (bill: Bill, month: number) =>
    usdUnder(contract, month < committedMonths ? gpus : 0, bill);
  const fleets = volumes.flatMap((volume) => fleetAt(volume, contract.staircase, plan));
  const totalWith = (gpus: number) => sum(fleets.map(({ bill }, month) => usdWith(gpus)(bill, month)));
  // The total is linear between the sizes that the fleet takes, so the best count is at or beside one of them.
  const counts = unique(fleets.flatMap(({ bill }) => wholeMachinesNear(bill.billedGpus, contract)));
  const gpus = minBy(counts, (count) => (isTermOnly ? [-count] : [totalWith(count), count]));
  const flat = fleets[0]?.bill;
  const flatOnDemand = onDemandTodayOf(plan)?.bill;
  if (!gpus || !flat || !flatOnDemand) return undefined;
  const lossWithoutGrowthUsd = sum(volumes.map((_, month) => usdWith(gpus)(flat, month) - flatOnDemand.totalUsd));
  return { ...fleetOutlookOf(fleets, usdWith(gpus)), contract, gpus, lossWithoutGrowthUsd };
}

function bestCommitment(onDemand: FleetOutlook, volumes: number[], plan: Plan): Forecast['committed'] {
  // Another engine and another GPU must each save more than a tie.
  const weightOf = (part: 'engine' | 'gpu', { fleets }: Commitment) =>
    onDemand.fleets.some(({ server }) => server[part] === fleets[0]?.server[part]) ? 1 : TIE;
  const weightedUsd = (each: Commitment) => each.totalUsd * weightOf('engine', each) * weightOf('gpu', each);
  const commitments = contractsWithin(volumes.length, plan).flatMap(
    (each) => commitmentUnder(each, volumes, plan) ?? [],
  );
  const best = minBy(commitments, (commitment) => [weightedUsd(commitment)]);
  if (!best) return 'unpriced';
  return weightedUsd(best) < onDemand.totalUsd ? best : 'dearer';
}

/** Null for a batch, which runs once. */
export const forecastOf = oncePer((plan: Plan): Forecast | null => {
  const { scenario, usage } = plan;
  if (usage.deadlineHours) return null;
  const { months, growthPerMonth } = scenario.forecast;
  const { min, max } = LIMITS.outputTokensPerMonth;
  const volumes = Array.from({ length: months }, (_, month) =>
    Math.min(max, Math.max(min, usage.outputTokensPerMonth * (1 + growthPerMonth) ** month)),
  );
  const growing = (usdIn: (month: number) => number) =>
    outlookOf(volumes.map((volume, month) => (usdIn(month) * volume) / usage.outputTokensPerMonth));
  const onApi = (bill: HostedBill | ClosedBill | null) =>
    bill && !bill.ruledOutBy
      ? growing((month) => apiBillOf(bill.offer, plan, monthsAfter(plan.today, month)).monthlyUsd)
      : null;
  const onDemand = scenario.operations.dataStaysOnSite ? null : onDemandOf(volumes, plan);
  const seats = seatBillOf(plan);
  return {
    volumes,
    onDemand,
    committed: onDemand ? bestCommitment(onDemand, volumes, plan) : 'unpriced',
    owned: ownedOf(volumes, plan),
    hosted: onApi(hostedBillOf(plan)),
    closed: onApi(closedBillOf(plan)),
    seats: seats && !seats.ruledOutBy ? growing(() => seats.monthlyUsd) : null,
  };
});
