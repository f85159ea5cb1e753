import { cardsOf, type EngineCards, type Purchase, purchaseOf } from '../analysis/purchase';
import { type GpuYield, ratiosOf } from '../analysis/rent';
import { fleetsOf } from '../analysis/ways';
import { unique } from '../base/collections';
import { formatCount, formatNumber, formatPercent } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { spareGpus } from '../cost/fleet';
import type { Policy } from '../cost/follow-load';
import { chosenWayOf, MONTHS_PER_YEAR, serverPriceSourceOf } from '../cost/ownership';
import type { Option } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { apiWaysOf } from './api-ways';
import { budgetNoteOf, describeTotal } from './option';
import { RULED_OUT, SERVER_PRICE_NAMES, WAY_NAMES, type Way, withoutPrice } from './way';

export const POLICY_NAMES: Record<Policy, string> = {
  fixed: 'Fixed fleet',
  autoscaled: 'Autoscaled',
  scaleToZero: 'Scale to zero',
};

export const PEAKIER_PROFILE =
  'This profile peaks above your peak-to-mean ratio, so it needs a larger fleet than the bills above.';

/** "vLLM on 8 × H200 SXM, 6 of them idle in machines of 8." */
function describeBilled(option: Option): string {
  const { bill, replica, server } = option;
  const spare = spareGpus(bill.replicas, replica);
  const idle = bill.billedGpus - spare - cardsOf(option);
  const parts = [
    `${server.engine.name} on ${formatNumber(bill.billedGpus)} × ${server.gpu.name}`,
    idle > 0 && `${formatNumber(idle)} of them idle because machines come whole`,
    spare > 0 && `with a spare machine of ${spare}`,
  ];
  return `${parts.filter(Boolean).join(', ')}.`;
}

const billOf = (option: Option, money: Money) => ({
  monthly: describeTotal(option, money),
  budget: budgetNoteOf(option, money),
});

function rentWay(rented: Option, { scenario }: Plan, money: Money): Way {
  const { price } = rented;
  return {
    name: WAY_NAMES.rented,
    ...billOf(rented, money),
    finding: scenario.operations.dataStaysOnSite ? RULED_OUT['on-site-data'] : describeBilled(rented),
    basis: `${money(price.usdPerGpuHour)} per GPU-hour: ${price.basis}.`,
    date: price.date,
  };
}

const describeMonth = (month: number | null): string => (month === null ? 'never' : `month ${formatNumber(month)}`);

const isWithinLife = (month: number | null, lifeYears: number): boolean =>
  month !== null && month <= lifeYears * MONTHS_PER_YEAR;

/** A fleet that is scaled or estimated could be another size, and the payback moves with it. */
function describePaybackRange({ paybackMonth, paybackMonthsAtEnds }: Purchase, lifeYears: number): string {
  const months = unique([paybackMonth, ...paybackMonthsAtEnds]).sort((a, b) => (a ?? Infinity) - (b ?? Infinity));
  const [soonest = null, latest = null] = [months[0], months.at(-1)];
  if (months.length === 1 || !isWithinLife(soonest, lifeYears)) return '';
  if (isWithinLife(latest, lifeYears)) return ` (${describeMonth(soonest)} to ${latest}, within the bills' ranges)`;
  return isWithinLife(paybackMonth, lifeYears)
    ? " (at one end of the bills' ranges, not within its life)"
    : ` (at one end of the bills' ranges, in ${describeMonth(soonest)})`;
}

function describePayback(purchase: Purchase, lifeYears: number): string {
  const { savingUsdPerMonth, paybackMonth, againstCommitted } = purchase;
  if (savingUsdPerMonth === null) return 'Give a rental price to see when it pays back.';
  const life = `its ${formatNumber(lifeYears)}-year life`;
  const range = describePaybackRange(purchase, lifeYears);
  if (paybackMonth === null) return `It never pays back against renting${range}.`;
  if (!isWithinLife(paybackMonth, lifeYears))
    return `It would pay back in ${describeMonth(paybackMonth)}, after ${life}${range}.`;
  const payback = `It pays back in ${describeMonth(paybackMonth)}${range}.`;
  if (!againstCommitted) return payback;
  const { termMonths, paybackMonth: month } = againstCommitted;
  const rival = termMonths ? `rent committed for ${termMonths} months` : 'your committed price';
  return `${payback} Against ${rival}, ${isWithinLife(month, lifeYears) ? `in ${describeMonth(month)}` : `not within ${life}`}.`;
}

function ownWay(owned: Option, plan: Plan, money: Money): Way {
  const { ownership } = plan.scenario;
  const purchase = purchaseOf(plan);
  const source = SERVER_PRICE_NAMES[serverPriceSourceOf(owned.server.gpu.id, ownership)];
  const bought = purchase
    ? `${formatCount(purchase.servers, 'server')} of ${formatCount(purchase.server.gpus, 'GPU')} for ${money(purchase.usd)} (${source}), over ${formatCount(ownership.lifeYears, 'year')} at ${formatPercent(ownership.costOfCapital)}, with power, space and support`
    : source;
  const payback = purchase
    ? describePayback(purchase, ownership.lifeYears)
    : "That is the batch's hours on servers that you already own.";
  return {
    name: WAY_NAMES.owned,
    ...billOf(owned, money),
    finding: `${describeBilled(owned)} ${payback}`,
    basis: `${money(owned.price.usdPerGpuHour)} per GPU-hour: ${bought}.`,
    date: null,
  };
}

/** Rent, own and hosted side by side, and then any closed model or seats that the user added. */
export function describeWays(plan: Plan): Way[] {
  const money = moneyIn(plan.scenario.currency);
  const { rented, owned } = fleetsOf(plan);
  const gpu = (rented ?? owned ?? plan.unpriced[0])?.server.gpu.name;
  const ask = (price: string) => (gpu ? `Give ${price} for ${gpu}.` : 'No set-up meets your limits.');
  return [
    rented ? rentWay(rented, plan, money) : withoutPrice(WAY_NAMES.rented, ask('a rental price')),
    owned
      ? ownWay(owned, plan, money)
      : withoutPrice(WAY_NAMES.owned, ask('the price of a server that holds a replica')),
    ...apiWaysOf(plan, money),
  ];
}

/** What no self-hosted bill here counts. */
export function describeLeftOut({ scenario }: Plan): string {
  const items = [
    'the work of setting up',
    'being on call',
    'storage, network traffic and monitoring',
    'taxes',
    !scenario.fleet.hasSpareMachine && 'a spare machine',
    chosenWayOf(scenario) === 'owned' && 'switches, delivery and resale',
  ];
  return `Left out: ${items.filter(Boolean).join('; ')}.`;
}

export function describeCardSaving([fewer, more]: [EngineCards, EngineCards]): string {
  const saved = more.cards - fewer.cards;
  return saved === 0
    ? `At like-for-like speeds, ${fewer.engine.name} and ${more.engine.name} both need ${formatCount(fewer.cards, 'GPU')}.`
    : `At like-for-like speeds, ${fewer.engine.name} saves ${formatCount(saved, 'GPU')}: ${formatNumber(fewer.cards)} against ${formatNumber(more.cards)} for ${more.engine.name}.`;
}

export function describeRatios(first: GpuYield, second: GpuYield): string {
  const { throughput, price } = ratiosOf(first, second);
  const gives = `${second.option.server.gpu.name} gives ${formatNumber(throughput)}× the throughput of ${first.option.server.gpu.name}`;
  if (price === null) return `${gives}. Give both a price to compare their cost.`;
  const change = price / throughput - 1;
  const perToken = `${formatPercent(Math.abs(change))} ${change < 0 ? 'cheaper' : 'more expensive'} per token at full load`;
  return `${gives} for ${formatNumber(price)}× the price: ${perToken}.`;
}
