import { choose } from '../advice/choice';
import { oncePer } from '../base/cache';
import { type HostedOffer, hostedOfferOf, hostedUsdPerMillionOutput, withdrawnProviderOf } from '../cost/hosted-price';
import type { Market } from '../options/market';
import type { Sizing } from '../options/sizing';
import type { Plan } from '../plan/plan';
import type { Scenario } from '../scenario/schema';
import { crossoversOf } from './search';

interface HostedBill {
  offer: HostedOffer;
  usdPerMillionOutput: number;
  monthlyUsd: number;
  /** Why this price cannot decide. */
  ruledOutBy: 'on-site-data' | 'fine-tune' | 'withdrawn' | null;
  /** Than the verdict's bill. Null where the price cannot decide, or there is no bill. */
  isCheaper: boolean | null;
}

export interface HostedComparison extends HostedBill {
  /** Where self-hosting is cheaper, in output tokens per month, and the set-up that gets there first. Null is never. */
  breakEven: { first: number; lasting: number; sizing: Sizing } | null;
}

export const hostedMonthlyUsd = (offer: HostedOffer, { workload, usage }: Plan): number =>
  (hostedUsdPerMillionOutput(offer, workload) * usage.outputTokensPerMonth) / 1e6;

/** A list price is for the base model. The user's own quote is for whatever they serve. */
function obstacleOf(scenario: Scenario): HostedComparison['ruledOutBy'] {
  const { operations, fineTune, prices } = scenario;
  if (operations.dataStaysOnSite) return 'on-site-data';
  if (withdrawnProviderOf(scenario)) return 'withdrawn';
  return fineTune && !prices.hostedUsdPerMillion ? 'fine-tune' : null;
}

const breakEvenOf = oncePer(
  ({ staircase }: Market, apiUsdPerMillion: number, plan: Plan): HostedComparison['breakEven'] => {
    const isCheaper = (volume: number) => staircase.usdAt(volume) < (volume * apiUsdPerMillion) / 1e6;
    const { first, lasting } = crossoversOf([staircase], isCheaper);
    const sizing = first !== null && choose(staircase, first, plan).offer?.sizing;
    return sizing && lasting !== null ? { first, lasting, sizing } : null;
  },
);

/** Null when nobody lists the model and the user gives no price. */
export function hostedBillOf(plan: Plan): HostedBill | null {
  const offer = hostedOfferOf(plan.scenario);
  if (!offer) return null;
  const usdPerMillionOutput = hostedUsdPerMillionOutput(offer, plan.workload);
  const monthlyUsd = hostedMonthlyUsd(offer, plan);
  const ruledOutBy = obstacleOf(plan.scenario);
  const bill = plan.verdict.option?.bill;
  return {
    offer,
    usdPerMillionOutput,
    monthlyUsd,
    ruledOutBy,
    isCheaper: bill && !ruledOutBy ? monthlyUsd < bill.totalUsd : null,
  };
}

export function compareHosted(plan: Plan): HostedComparison | null {
  const bill = hostedBillOf(plan);
  return bill && { ...bill, breakEven: breakEvenOf(plan.market, bill.usdPerMillionOutput, plan) };
}
