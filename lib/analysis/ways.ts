import { choose } from '../advice/choice';
import { oncePer } from '../base/cache';
import { unique } from '../base/collections';
import { chosenWayOf, type FleetWay, serverPriceSourceOf } from '../cost/ownership';
import { Staircase } from '../cost/staircase';
import type { Context } from '../options/context';
import { marketOf } from '../options/market';
import { billOffer, type Offer, type Option } from '../options/pricing';
import { withFallbackBudgets } from '../plan/budgets';
import type { Plan } from '../plan/plan';
import { hostedBillOf } from './hosted';

export type WayId = FleetWay | 'hosted';

/** The same set-ups, each at the slow end of its range. */
const slowStaircaseOf = oncePer(({ items, usage }: Staircase<Offer>) => {
  const slowed = items.flatMap((offer) => {
    const replica = offer.replicaRange ? offer.replicaRange.slow : offer.replica;
    return replica ? { offer, replica } : [];
  });
  return new Staircase(slowed, usage);
});

/** What the verdict would be, if it had only this staircase to choose from. Its budget may allow for a move to any of `fallbacks`. */
export function optionOn(staircase: Staircase<Offer>, context: Context, fallbacks = staircase): Option | null {
  const volume = context.usage.outputTokensPerMonth;
  const { offer } = choose(staircase, volume, context);
  if (!offer) return null;
  const fallback = slowStaircaseOf(fallbacks).stepsAt(volume)[0]?.item.offer ?? offer;
  return withFallbackBudgets(unique([offer, fallback]).map((each) => billOffer(each, context)))[0] ?? null;
}

export const staircaseOf = (way: FleetWay, plan: Plan): Staircase<Offer> =>
  (way === chosenWayOf(plan.scenario) ? plan.market : marketOf(plan, way)).staircase;

/** The cheapest fleet to rent and the cheapest to own. One of them is the verdict, and neither depends on which. */
export const fleetsOf = oncePer((plan: Plan): Record<FleetWay, Option | null> => {
  const fleetOf = (way: FleetWay) =>
    way === chosenWayOf(plan.scenario) ? plan.verdict.option : optionOn(staircaseOf(way, plan), plan);
  return { rented: fleetOf('rented'), owned: fleetOf('owned') };
});

interface Contender {
  way: WayId;
  usd: number;
  leastUsd: number;
  mostUsd: number;
}

function contendersOf(plan: Plan): Contender[] {
  const { rented, owned } = fleetsOf(plan);
  const hosted = hostedBillOf(plan);
  const ofFleet = (way: FleetWay, { bill, billRange }: Option): Contender => ({
    way,
    usd: bill.totalUsd,
    leastUsd: (billRange?.low ?? bill).totalUsd,
    mostUsd: billRange ? (billRange.high?.totalUsd ?? Infinity) : bill.totalUsd,
  });
  const contenders: Contender[] = [];
  if (rented && !plan.scenario.operations.dataStaysOnSite) contenders.push(ofFleet('rented', rented));
  // One batch's share of a server is no bill for someone who has yet to buy it.
  if (owned && (!owned.bill.isBatch || owned === plan.verdict.option)) contenders.push(ofFleet('owned', owned));
  if (hosted && !hosted.ruledOutBy) {
    const { monthlyUsd, leastMonthlyUsd } = hosted;
    contenders.push({ way: 'hosted', usd: monthlyUsd, leastUsd: leastMonthlyUsd, mostUsd: monthlyUsd });
  }
  return contenders;
}

/** Null unless one way leads every other by more than the range of either bill, on a price that is not assumed. */
export function lowestWayOf(plan: Plan): WayId | null {
  const [first, ...others] = contendersOf(plan).sort((a, b) => a.usd - b.usd);
  if (!first || others.length === 0) return null;
  const gpu = fleetsOf(plan).owned?.server.gpu.id;
  if (first.way === 'owned' && gpu && serverPriceSourceOf(gpu, plan.scenario.ownership) === 'assumed') return null;
  const leads = (other: Contender) =>
    first.mostUsd < (other.way === 'hosted' ? other.leastUsd : other.usd) && first.usd < other.leastUsd;
  return others.every(leads) ? first.way : null;
}
