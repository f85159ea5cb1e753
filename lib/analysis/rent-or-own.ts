import type { Standing } from '../advice/comparison';
import type { Engine } from '../catalog/schema';
import type { Bill } from '../cost/bill';
import { machineGpusFor } from '../cost/fleet';
import { ownedPriceOf, rentPriceOf } from '../cost/gpu-price';
import { type Machine, MONTHS_PER_YEAR, serverCosts, serverOf } from '../cost/ownership';
import { TIE } from '../cost/staircase';
import { billOffer, byBill, type Option, offerOf, type SizedOption } from '../options/pricing';
import { ownIfAny } from '../options/sizing';
import { type Plan, plan } from '../plan/plan';
import { withSection } from '../scenario/edit';

export interface Purchase {
  server: Machine;
  servers: number;
  usd: number;
  /** Rent not paid, less the cost of running the servers. Null without a rent to compare. */
  savingUsdPerMonth: number | null;
  /** Null is never, or no rent to compare. */
  paybackMonth: number | null;
  /** The same at the fast and the slow end of the 80% range, where both bills have those ends. */
  paybackMonthsAtEnds: (number | null)[];
}

export interface RentOrOwn {
  rented: Option | null;
  owned: Option | null;
  purchase: Purchase | null;
}

/** The month in which the savings have repaid a purchase and the interest on it. Null if they never do. */
export function paybackMonth(purchaseUsd: number, savingUsdPerMonth: number, costOfCapital: number): number | null {
  const interest = costOfCapital / MONTHS_PER_YEAR;
  if (savingUsdPerMonth <= purchaseUsd * interest) return null;
  const simpleMonths = purchaseUsd / savingUsdPerMonth;
  const months = interest === 0 ? simpleMonths : -Math.log1p(-simpleMonths * interest) / Math.log1p(interest);
  return Math.max(1, Math.ceil(months - 1e-9));
}

/** One engine on one kind of GPU, rented or owned. Whole servers can favour another layout, so each is tried. */
export function pricedAs(way: 'rented' | 'owned', option: Option, plan: Plan): Option | null {
  if (plan.scenario.ownership.isChosen === (way === 'owned')) return option;
  const { engine, gpu } = option.server;
  const tariff = (way === 'owned' ? ownedPriceOf : rentPriceOf)(gpu.id, plan.scenario);
  // Nobody buys servers for one batch.
  if (!tariff || (way === 'owned' && plan.usage.deadlineHours)) return null;
  const layouts = [...plan.options, ...plan.unpriced].filter(
    ({ server }) => server.engine === engine && server.gpu === gpu,
  );
  const priced = ownIfAny(layouts).flatMap((layout) => {
    const price = tariff(layout.server.gpusPerReplica);
    return price ? billOffer(offerOf(layout, price, plan), plan) : [];
  });
  return priced.sort(byBill)[0] ?? null;
}

/** The verdict's engine and GPU, both ways. */
export function rentOrOwn(plan: Plan): RentOrOwn {
  const { option } = plan.verdict;
  const terms = plan.scenario.ownership;
  const rented = option && pricedAs('rented', option, plan);
  const owned = option && pricedAs('owned', option, plan);
  const server = owned && serverOf(owned.server.gpu.id, terms, machineGpusFor(owned.replicas, owned.replica));
  if (!owned || !server || plan.usage.deadlineHours) return { rented, owned, purchase: null };
  const purchaseFor = (ownedBill: Bill, rentedBill: Bill | undefined) => {
    const servers = ownedBill.billedGpus / server.gpus;
    const usd = servers * server.usd;
    const savingUsdPerMonth = rentedBill ? rentedBill.gpusUsd - servers * serverCosts(server, terms).runningUsd : null;
    const month = savingUsdPerMonth === null ? null : paybackMonth(usd, savingUsdPerMonth, terms.costOfCapital);
    return { server, servers, usd, savingUsdPerMonth, paybackMonth: month };
  };
  const paybackMonthsAtEnds = (['low', 'high'] as const).flatMap((end) => {
    const [ownedBill, rentedBill] = [owned, rented].map((way) => (way?.billRange ? way.billRange[end] : way?.bill));
    return ownedBill && rentedBill ? [purchaseFor(ownedBill, rentedBill).paybackMonth] : [];
  });
  return { rented, owned, purchase: { ...purchaseFor(owned.bill, rented?.bill), paybackMonthsAtEnds } };
}

/** The best GPU to buy may not be the best to rent, and a payback against that GPU's rent then flatters the purchase. */
export function cheaperRental(owning: Plan, { paybackMonth }: Purchase): Option | null {
  const { scenario, published, verdict } = owning;
  const rented = verdict.option && pricedAs('rented', verdict.option, owning);
  if (!rented || paybackMonth === null || !scenario.ownership.isChosen) return null;
  const { option } = plan(withSection(scenario, 'ownership', { isChosen: false }), published).verdict;
  return option && option.bill.totalUsd * TIE < rented.bill.totalUsd ? option : null;
}

export const cardsOf = ({ replicas, server }: SizedOption): number => replicas * server.gpusPerReplica;

export interface EngineCards {
  engine: Engine;
  cards: number;
}

/** The cards that the verdict's engine and its nearest rival need, at the speeds of a pair on the verdict's GPU. Fewer first. */
export function cardsLikeForLike({ verdict: { option, comparison } }: Plan): [EngineCards, EngineCards] | null {
  const rival = comparison && !comparison.isOnAnotherGpu && comparison.rivals[0];
  if (!option || !rival) return null;
  const cardsFor = ({ engine, bill }: Pick<Standing, 'engine' | 'bill'>) => ({
    engine,
    cards: bill.replicas * option.server.gpusPerReplica,
  });
  const [chosen, other] = [cardsFor({ engine: option.server.engine, bill: option.bill }), cardsFor(rival)];
  return chosen.cards <= other.cards ? [chosen, other] : [other, chosen];
}
