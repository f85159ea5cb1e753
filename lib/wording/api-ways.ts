import cachedPrices from '../../data/hosted-cached-prices.json';
import { type ClosedBill, closedBillOf, seatBillOf } from '../analysis/alternatives';
import { type ApiBill, apiBillOf, compareHosted, type HostedComparison } from '../analysis/hosted';
import { formatCount, formatDate, formatNumber } from '../base/format';
import type { Money } from '../base/money';
import { CLOSED_LIST } from '../catalog/closed-list';
import { HOSTED_LIST, hostedProviderName } from '../catalog/hosted-list';
import type { RateCard } from '../catalog/price-schema';
import { isUpperBound } from '../cost/api-price';
import { checkDateOf, type HostedOffer, hostedOffersFor, isLongEnough } from '../cost/hosted-price';
import { chosenWayOf } from '../cost/ownership';
import type { Plan } from '../plan/plan';
import { describeReplica } from './option';
import { describeAmount, unitNameOf } from './threshold';
import { describeApiBill, RULED_OUT, WAY_NAMES, type Way, withoutPrice } from './way';

const sentences = (...parts: (string | false | null | undefined)[]): string => parts.filter(Boolean).join(' ');

/** "$2 in, $0.10 cached and $10 out per 1M, at the batch rate". */
function describeRates({ rates }: ApiBill, { workload }: Plan, money: Money): string {
  const { input, cachedInput, cacheWrite, output, isBatch, aboveInputTokens } = rates;
  const inputs = [
    `${money(input)} in`,
    cachedInput !== undefined && `${money(cachedInput)} cached`,
    cacheWrite !== undefined && workload.historyShare && `${money(cacheWrite)} to write the cache`,
  ];
  const conditions = [
    isBatch && 'at the batch rate',
    aboveInputTokens && `for prompts over ${formatNumber(aboveInputTokens)} tokens`,
  ];
  return [`${inputs.filter(Boolean).join(', ')} and ${money(output)} out per 1M`, ...conditions]
    .filter(Boolean)
    .join(', ');
}

/** What the bill may yet turn out to be: less for cache hits, or another figure from an announced day. */
function describeDoubts(bill: ApiBill, card: RateCard, plan: Plan, money: Money): string {
  const day = card.variants?.find(({ from = '' }) => from > plan.today)?.from;
  return sentences(
    isUpperBound(bill) &&
      `Its cached price is unknown, so hits are billed in full. If they were free, it would be ${money(bill.leastMonthlyUsd)}.`,
    day && `From ${formatDate(day)} it is ${money(apiBillOf(card, plan, day).monthlyUsd)}.`,
  );
}

function describeBreakEven(hosted: HostedComparison, { verdict, scenario }: Plan): string {
  const { breakEven } = hosted;
  if (!verdict.option) return 'There is no self-hosted bill to compare it with.';
  const way = chosenWayOf(scenario) === 'owned' ? 'Owning' : 'Renting';
  if (!breakEven) return `${way} a fixed fleet never breaks even with it, at your peak and headroom.`;
  const { first, lasting, sizing } = breakEven;
  if (isUpperBound(hosted))
    return `${way} cannot be cheaper below ${describeAmount('down', first, scenario)} ${unitNameOf(scenario)}.`;
  const isVerdict = sizing.key === verdict.option.key;
  const other = isVerdict ? '' : `, first with ${sizing.server.engine.name} on ${describeReplica(sizing.server)}`;
  const server = other + (sizing.range ? ` (${sizing.evidence})` : '');
  const amountAt = (tokens: number) => describeAmount('up', tokens, scenario);
  const from = `${amountAt(first)} ${unitNameOf(scenario)}`;
  return amountAt(lasting) === amountAt(first)
    ? `${way} is cheaper from ${from}${server}.`
    : `${way} is first cheaper at ${from}, and stays so from ${amountAt(lasting)}${server}.`;
}

/** The median stands for the market, but must not hide a provider that would change the answer. */
function describeCheapest({ offer, monthlyUsd }: HostedComparison, plan: Plan, money: Money): string | null {
  const cheapest = hostedOffersFor(plan.scenario).find((each) => isLongEnough(each, plan.scenario));
  const bill = cheapest && cheapest.date === offer.date && apiBillOf(cheapest, plan);
  if (!bill || bill.monthlyUsd >= monthlyUsd) return null;
  return `The cheapest listed is ${describeApiBill(bill, money)}, at ${hostedProviderName(cheapest.provider)}.`;
}

function describeSeller(offer: HostedOffer, { scenario }: Plan): string {
  if (!offer.provider) return 'your price';
  const checked = checkDateOf(offer);
  const filled = cachedPrices.find(
    ({ model, provider, cachedInput }) =>
      model === offer.model && provider === offer.provider && cachedInput === offer.cachedInput,
  );
  return [
    hostedProviderName(offer.provider) + (scenario.prices.hostedProvider ? '' : ' (the median provider)'),
    `${HOSTED_LIST.source.name} of ${formatDate(offer.date)}`,
    checked ? `price checked ${formatDate(checked)}` : 'no check date known',
    ...(filled ? [`cached price from ${filled.source} of ${formatDate(filled.date)}`] : []),
  ].join(', ');
}

function hostedWay(hosted: HostedComparison, plan: Plan, money: Money): Way {
  const { offer, ruledOutBy } = hosted;
  return {
    name: WAY_NAMES.hosted,
    monthly: describeApiBill(hosted, money),
    finding: ruledOutBy
      ? RULED_OUT[ruledOutBy]
      : sentences(
          describeDoubts(hosted, offer, plan, money),
          describeBreakEven(hosted, plan),
          describeCheapest(hosted, plan, money),
        ),
    basis: `${describeRates(hosted, plan, money)}: ${describeSeller(offer, plan)}.`,
    date: checkDateOf(offer) ?? offer.date ?? null,
  };
}

function closedWay(closed: ClosedBill, plan: Plan, money: Money): Way {
  const { offer, ruledOutBy } = closed;
  const caution = 'The same token counts on another model. This says nothing of quality, and its counts will differ.';
  return {
    name: offer.model,
    monthly: describeApiBill(closed, money),
    finding: ruledOutBy ? RULED_OUT[ruledOutBy] : sentences(describeDoubts(closed, offer, plan, money), caution),
    basis: `${describeRates(closed, plan, money)}: ${CLOSED_LIST.source.name} of ${formatDate(offer.date)}.`,
    date: offer.date,
  };
}

function seatWay(plan: Plan, money: Money): Way {
  const bill = seatBillOf(plan);
  if (!bill) return withoutPrice('Seats', 'Give the traffic as a number of people to price seats.');
  const caution =
    'Most seats meter use beyond an allowance, so this is the least that you pay. It says nothing of quality.';
  return {
    name: 'Seats',
    monthly: money(bill.monthlyUsd),
    finding: bill.ruledOutBy ? RULED_OUT[bill.ruledOutBy] : caution,
    basis: `${formatCount(bill.seats, 'seat')} at your price of ${money(bill.usdPerSeat)}.`,
    date: null,
  };
}

/** The ways in which someone else runs the model. */
export function apiWaysOf(plan: Plan, money: Money): Way[] {
  const hosted = compareHosted(plan);
  const closed = closedBillOf(plan);
  return [
    hosted ? hostedWay(hosted, plan, money) : withoutPrice(WAY_NAMES.hosted, 'No list price: give your own.'),
    ...(closed ? [closedWay(closed, plan, money)] : []),
    ...(plan.scenario.prices.seatUsdPerMonth === null ? [] : [seatWay(plan, money)]),
  ];
}
