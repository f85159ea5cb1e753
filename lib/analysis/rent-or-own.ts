import { groupBy, minBy } from '../base/collections';
import type { Bill } from '../cost/bill';
import { replicasFor, tokensPerMonthPerReplica } from '../cost/fleet';
import { ownedPriceOf, rentPriceOf } from '../cost/gpu-price';
import { MONTHS_PER_YEAR, type Server, serverCosts, serverOf } from '../cost/ownership';
import { isOwn } from '../options/evidence';
import { byCautiousBill, cautiousUsd, type Option, priceOption, TIE_LEAD } from '../options/pricing';
import type { SizedOption } from '../options/sizing';
import type { Plan } from '../plan/plan';

export interface Purchase {
  server: Server;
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
  const { engine, gpu } = option.setup;
  const tariff = (way === 'owned' ? ownedPriceOf : rentPriceOf)(gpu.id, plan.scenario);
  if (!tariff) return null;
  const layouts = plan.options.filter(
    ({ setup, curve }) =>
      setup.engine === engine && setup.gpu === gpu && isOwn(curve.basis) === isOwn(option.curve.basis),
  );
  const priced = [option, ...layouts].map((layout) => priceOption(layout, tariff(layout.setup.gpusPerReplica), plan));
  return priced.sort(byCautiousBill)[0] ?? null;
}

/** The verdict's engine and GPU, both ways. */
export function rentOrOwn(plan: Plan): RentOrOwn {
  const { option } = plan.verdict;
  const terms = plan.scenario.ownership;
  const rented = option && pricedAs('rented', option, plan);
  const owned = option && pricedAs('owned', option, plan);
  const server = option && serverOf(option.setup.gpu.id, terms);
  if (!owned || !server) return { rented, owned, purchase: null };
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
export function cheaperRental(plan: Plan, { paybackMonth }: Purchase): Option | null {
  const { option } = plan.verdict;
  const rented = option && pricedAs('rented', option, plan);
  if (!rented || paybackMonth === null || !plan.scenario.ownership.isChosen) return null;
  const isOwnCurve = isOwn(rented.curve.basis);
  const [cheapest] = [...plan.options, ...plan.unpriced]
    .filter(({ setup, curve }) => setup.engine === rented.setup.engine && isOwn(curve.basis) === isOwnCurve)
    .flatMap((sized) => {
      const price = rentPriceOf(sized.setup.gpu.id, plan.scenario)?.(sized.setup.gpusPerReplica);
      return price ? priceOption(sized, price, plan) : [];
    })
    .sort(byCautiousBill);
  return cheapest && cautiousUsd(cheapest) < rented.bill.totalUsd * (1 - TIE_LEAD) ? cheapest : null;
}

export interface CardSaving {
  faster: SizedOption;
  slower: SizedOption;
  /** At the scenario's traffic. */
  cards: number;
  /** With none saved yet: just past this volume the slower engine needs more cards than the faster. */
  fromTokensPerMonth: number | null;
}

export const cardsOf = ({ replicas, setup }: SizedOption): number => replicas * setup.gpusPerReplica;

/** The fastest engine against the next, on the verdict's GPU. Only like-for-like evidence may rank them. */
export function cardSaving({ comparison, verdict, usage }: Plan): CardSaving | null {
  const entries = comparison?.entries.filter(({ setup }) => setup.gpu === verdict.option?.setup.gpu) ?? [];
  const perCard = ({ capacityTokPerS, setup }: SizedOption) => capacityTokPerS / setup.gpusPerReplica;
  const [faster, slower] = [...groupBy(entries, ({ setup }) => setup.engine).values()]
    .flatMap((layouts) => minBy(layouts, (layout) => [cardsOf(layout), -perCard(layout)]) ?? [])
    .sort((a, b) => cardsOf(a) - cardsOf(b) || perCard(b) - perCard(a));
  if (!faster || !slower) return null;
  const cards = cardsOf(slower) - cardsOf(faster);
  const fullAt = slower.replicas * tokensPerMonthPerReplica(slower.capacityTokPerS, usage);
  const stillFits =
    replicasFor(faster.capacityTokPerS, { ...usage, outputTokensPerMonth: fullAt * (1 + 1e-9) }) === faster.replicas;
  return { faster, slower, cards, fromTokensPerMonth: cards === 0 && stillFits ? fullAt : null };
}
