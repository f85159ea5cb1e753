import { choose } from '../advice/choice';
import { oncePer, recentCache } from '../base/cache';
import type { RateCard } from '../catalog/price-schema';
import { type ApiPrice, apiPriceOf } from '../cost/api-price';
import { type HostedOffer, hostedOfferOf, isLongEnough, withdrawnProviderOf } from '../cost/hosted-price';
import type { Sizing } from '../options/sizing';
import type { Plan } from '../plan/plan';
import type { Scenario } from '../scenario/schema';
import { crossoversOf } from './search';

/** Why a price cannot decide. */
export const OBSTACLES = ['on-site-data', 'fine-tune', 'withdrawn', 'context-too-short'] as const;
export type Obstacle = (typeof OBSTACLES)[number];

/** The scenario's traffic on some API. */
export interface ApiBill extends ApiPrice {
  monthlyUsd: number;
  /** Below `monthlyUsd` where a cached price is missing, which makes that an upper bound. */
  leastMonthlyUsd: number;
}

export interface HostedBill extends ApiBill {
  offer: HostedOffer;
  ruledOutBy: Obstacle | null;
  /** Than the verdict's bill. Null where the price cannot decide, or there is no bill. */
  isCheaper: boolean | null;
}

export interface HostedComparison extends HostedBill {
  /** Where self-hosting is cheaper, in output tokens per month, and the set-up that gets there first. Null is never. */
  breakEven: { first: number; lasting: number; sizing: Sizing } | null;
}

export function apiBillOf(card: RateCard, { scenario, usage, today }: Plan, day = today): ApiBill {
  const price = apiPriceOf(card, scenario, day);
  const millions = usage.outputTokensPerMonth / 1e6;
  return {
    ...price,
    monthlyUsd: price.usdPerMillionOutput * millions,
    leastMonthlyUsd: price.leastUsdPerMillionOutput * millions,
  };
}

const WEEKLY_CHANGES_PER_MONTH = 4;

/** No maker ships every week, so weights that change that often are the user's own. */
const servesOwnWeights = ({ fineTune, operations, traffic }: Scenario): boolean =>
  fineTune !== null || (!traffic.batch && operations.modelChangesPerMonth >= WEEKLY_CHANGES_PER_MONTH);

/** A list price is for the base model. The user's own quote is for whatever they serve. */
function obstacleOf(offer: HostedOffer, scenario: Scenario): Obstacle | null {
  if (scenario.operations.dataStaysOnSite) return 'on-site-data';
  if (scenario.prices.hostedUsdPerMillion) return null;
  if (withdrawnProviderOf(scenario)) return 'withdrawn';
  if (servesOwnWeights(scenario)) return 'fine-tune';
  return isLongEnough(offer, scenario) ? null : 'context-too-short';
}

/** Null when nobody lists the model and the user gives no price. */
export const hostedBillOf = oncePer((plan: Plan): HostedBill | null => {
  const offer = hostedOfferOf(plan.scenario);
  if (!offer) return null;
  const bill = apiBillOf(offer, plan);
  const ruledOutBy = obstacleOf(offer, plan.scenario);
  const fleetUsd = plan.verdict.option?.bill.totalUsd;
  const isDecided = fleetUsd && !ruledOutBy && (bill.monthlyUsd < fleetUsd || bill.leastMonthlyUsd >= fleetUsd);
  return { ...bill, offer, ruledOutBy, isCheaper: isDecided ? bill.monthlyUsd < fleetUsd : null };
});

// The price is part of the key, because it can change with the day while the staircase stays.
const recentBreakEvens = recentCache<HostedComparison['breakEven']>(16);

function breakEvenOf(apiUsdPerMillion: number, plan: Plan): HostedComparison['breakEven'] {
  const { staircase } = plan.market;
  return recentBreakEvens(staircase, apiUsdPerMillion, () => {
    const isCheaper = (volume: number) => staircase.usdAt(volume) < (volume * apiUsdPerMillion) / 1e6;
    const { first, lasting } = crossoversOf([staircase], isCheaper);
    const sizing = first !== null && choose(staircase, first, plan).offer?.sizing;
    return sizing && lasting !== null ? { first, lasting, sizing } : null;
  });
}

export function compareHosted(plan: Plan): HostedComparison | null {
  const bill = hostedBillOf(plan);
  return bill && { ...bill, breakEven: breakEvenOf(bill.usdPerMillionOutput, plan) };
}
