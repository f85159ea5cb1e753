import type { EngineOnExisting } from '../analysis/existing-gpus';
import { compareHosted, type HostedComparison, hostedMonthlyUsd } from '../analysis/hosted';
import { type GpuYield, ratiosOf } from '../analysis/rent';
import { cardsOf, cheaperRental, type EngineCards, type Purchase, rentOrOwn } from '../analysis/rent-or-own';
import { unique } from '../base/collections';
import { formatCompact, formatCount, formatDate, formatNumber, formatPercent, UNKNOWN } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { HOSTED_LIST, hostedProviderName } from '../catalog/hosted-list';
import type { Policy } from '../cost/follow-load';
import { checkDateOf, hostedOffersFor } from '../cost/hosted-price';
import { MONTHS_PER_YEAR } from '../cost/ownership';
import type { Option } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { describeFleet, describeReplica, describeTotal } from './option';
import { describeRuledOut } from './reasons';

export const POLICY_NAMES: Record<Policy, string> = {
  fixed: 'Fixed fleet',
  autoscaled: 'Autoscaled',
  scaleToZero: 'Scale to zero',
};

export const PEAKIER_PROFILE =
  'This profile peaks above your peak-to-mean ratio, so it needs a larger fleet than the bills above.';

/** One way to serve the traffic. */
export interface Way {
  name: string;
  monthly: string;
  /** What the bill means for the choice. */
  finding: string;
  basis: string;
  /** The day of its list price. */
  date: string | null;
}

const withoutPrice = (name: string, finding: string): Way => ({
  name,
  monthly: UNKNOWN,
  finding,
  basis: '',
  date: null,
});

function rentWay(rented: Option, money: Money): Way {
  const { bill, price, server } = rented;
  const spare = bill.billedGpus - cardsOf(rented);
  const machines = spare > 0 ? `, ${spare} of them spare in machines of ${price.gpusPerMachine}` : '';
  return {
    name: 'Rent',
    monthly: describeTotal(rented, money),
    finding: `${formatNumber(bill.billedGpus)} × ${server.gpu.name}${machines}.`,
    basis: `${money(price.usdPerGpuHour)} per GPU-hour: ${price.basis}.`,
    date: price.date,
  };
}

function describePayback({ savingUsdPerMonth, paybackMonth }: Purchase, lifeYears: number): string {
  if (savingUsdPerMonth === null) return 'Give a rental price to see when it pays back.';
  if (paybackMonth === null) return 'It never pays back against renting.';
  return paybackMonth > lifeYears * MONTHS_PER_YEAR
    ? `It would pay back in month ${formatNumber(paybackMonth)}, after its ${formatNumber(lifeYears)}-year life.`
    : `It pays back in month ${paybackMonth}.`;
}

/** A fleet that is scaled or estimated could be another size, and the payback moves with it. */
function describePaybackRange({ paybackMonth, paybackMonthsAtEnds }: Purchase): string {
  const others = unique(paybackMonthsAtEnds).filter((month) => month !== paybackMonth);
  const words = others.map((month) => (month === null ? 'never' : `month ${formatNumber(month)}`));
  return words.length > 0 ? ` Within the fleet's 80% range, it could be ${words.join(' or ')}.` : '';
}

function ownWay(owned: Option, purchase: Purchase, plan: Plan, money: Money): Way {
  const { ownership } = plan.scenario;
  const { server, servers, usd } = purchase;
  const { gpu } = owned.server;
  const source = ownership.serverUsd[gpu.id] ? 'your price' : 'an assumed price';
  const cheaper = cheaperRental(plan, purchase);
  const rival = cheaper
    ? ` That is against renting the same GPU, but ${describeFleet(cheaper)} rents for ${describeTotal(cheaper, money)} per month.`
    : '';
  const bought = `${formatCount(servers, 'server')} of ${server.gpus} × ${gpu.name}`;
  return {
    name: 'Own',
    monthly: describeTotal(owned, money),
    finding: describePayback(purchase, ownership.lifeYears) + describePaybackRange(purchase) + rival,
    basis: `${money(owned.price.usdPerGpuHour)} per GPU-hour: ${bought}, ${formatNumber(cardsOf(owned))} in use, at ${source} of ${money(usd)}.`,
    date: null,
  };
}

function describeBreakEven({ breakEven, ruledOutBy }: HostedComparison, { verdict, scenario }: Plan): string {
  if (ruledOutBy === 'on-site-data') return 'Ruled out: your data must stay on site.';
  if (ruledOutBy === 'withdrawn') return 'Ruled out: this offer was withdrawn after the price was saved.';
  if (ruledOutBy === 'fine-tune') return "Ruled out: this is the base model's price. Give a quote for your fine-tune.";
  if (!verdict.option) return 'There is no self-hosted bill to compare it with.';
  const way = scenario.ownership.isChosen ? 'Owning' : 'Renting';
  if (!breakEven) return `${way} a fixed fleet never breaks even with it, at your peak and headroom.`;
  const { first, lasting, sizing } = breakEven;
  const other =
    sizing.key === verdict.option.key
      ? ''
      : `, first with ${sizing.server.engine.name} on ${describeReplica(sizing.server)}`;
  const server = other + (sizing.range ? ` (${sizing.evidence})` : '');
  const from = `${formatCompact(first)} output tokens${scenario.traffic.batch ? '' : ' per month'}`;
  return lasting > first
    ? `${way} is first cheaper at ${from}, and stays so from ${formatCompact(lasting)}${server}.`
    : `${way} is cheaper from ${from}${server}.`;
}

/** The median stands for the market, but must not hide a provider that would change the answer. */
function describeCheapest({ offer, ruledOutBy }: HostedComparison, plan: Plan, money: Money): string {
  const [cheapest] = hostedOffersFor(plan.scenario);
  if (ruledOutBy || !cheapest || cheapest.date !== offer.date || cheapest.provider === offer.provider) return '';
  return ` The cheapest listed is ${money(hostedMonthlyUsd(cheapest, plan))}, at ${hostedProviderName(cheapest.provider)}.`;
}

function hostedWay(hosted: HostedComparison, plan: Plan, money: Money): Way {
  const { input, cachedInput, output, provider, date } = hosted.offer;
  const cached = cachedInput === undefined ? '' : `, ${money(cachedInput)} cached`;
  const median = plan.scenario.prices.hostedProvider ? '' : ' (the median provider)';
  const checked = checkDateOf(hosted.offer);
  const check = checked ? `price checked ${formatDate(checked)}` : 'no check date known';
  const seller = provider
    ? `${hostedProviderName(provider)}${median}, ${HOSTED_LIST.source.name} of ${formatDate(date)}, ${check}`
    : 'your price';
  return {
    name: 'Hosted API',
    monthly: money(hosted.monthlyUsd),
    finding: describeBreakEven(hosted, plan) + describeCheapest(hosted, plan, money),
    basis: `${money(input)} in${cached} and ${money(output)} out per 1M: ${seller}.`,
    date: checked ?? date ?? null,
  };
}

/** Rent, own and hosted, side by side. */
export function describeWays(plan: Plan): Way[] {
  const money = moneyIn(plan.scenario.currency);
  const { rented, owned, purchase } = rentOrOwn(plan);
  const hosted = compareHosted(plan);
  const gpu = (plan.verdict.option ?? plan.unpriced[0])?.server.gpu.name;
  const ask = (price: string) => (gpu ? `Give ${price} for ${gpu}.` : 'No set-up meets your limits.');
  const batch = owned ? "The bill is the batch's hours on servers that you own." : 'Not priced for one batch.';
  const ways = [
    rented ? rentWay(rented, money) : withoutPrice('Rent', ask('a rental price')),
    owned && purchase
      ? ownWay(owned, purchase, plan, money)
      : withoutPrice('Own', plan.usage.deadlineHours ? batch : ask('the price of a server that holds a replica')),
  ];
  // Without a verdict, only the chosen way is known to lack a price.
  const known = plan.verdict.option
    ? ways
    : ways.filter((_, index) => index === Number(plan.scenario.ownership.isChosen));
  return [
    ...known,
    hosted ? hostedWay(hosted, plan, money) : withoutPrice('Hosted API', 'No list price: give your own.'),
  ];
}

export function describeCardSaving([fewer, more]: [EngineCards, EngineCards]): string {
  const saved = more.cards - fewer.cards;
  return saved === 0
    ? `At like-for-like speeds, ${fewer.engine.name} and ${more.engine.name} both need ${formatCount(fewer.cards, 'GPU')}.`
    : `At like-for-like speeds, ${fewer.engine.name} saves ${formatCount(saved, 'GPU')}: ${formatNumber(fewer.cards)} against ${formatNumber(more.cards)} for ${more.engine.name}.`;
}

export function describeObstacle({ obstacle }: EngineOnExisting): string {
  if (!obstacle) return 'Nothing is known about it on this GPU.';
  return 'code' in obstacle
    ? describeRuledOut(obstacle)
    : `It needs ${obstacle.leastGpus} of these GPUs to meet the target.`;
}

export function describeRatios(first: GpuYield, second: GpuYield): string {
  const { throughput, price } = ratiosOf(first, second);
  const gives = `${second.option.server.gpu.name} gives ${formatNumber(throughput)}× the throughput of ${first.option.server.gpu.name}`;
  if (price === null) return `${gives}. Give both a price to compare their cost.`;
  const change = price / throughput - 1;
  const perToken = `${formatPercent(Math.abs(change))} ${change < 0 ? 'cheaper' : 'more expensive'} per token at full load`;
  return `${gives} for ${formatNumber(price)}× the price: ${perToken}.`;
}
