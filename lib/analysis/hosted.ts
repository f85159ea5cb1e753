import { minBy } from '../base/collections';
import { type ApiBreakEven, apiBreakEven } from '../cost/api-break-even';
import { type HostedOffer, hostedOfferOf, hostedUsdPerMillionOutput } from '../cost/hosted-price';
import { isOwn } from '../options/evidence';
import type { Option } from '../options/pricing';
import { slowTokPerSOf } from '../options/sizing';
import type { Plan } from '../plan/plan';
import type { Scenario } from '../scenario/schema';

interface HostedBill {
  offer: HostedOffer;
  usdPerMillionOutput: number;
  monthlyUsd: number;
  /** Why this price cannot decide. */
  ruledOutBy: 'on-site-data' | 'fine-tune' | null;
  /** Than the verdict's bill. Null where the price cannot decide, or there is no bill. */
  isCheaper: boolean | null;
}

export interface HostedComparison extends HostedBill {
  /** With the set-up that reaches it. Null is never. */
  breakEven: (ApiBreakEven & { option: Option }) | null;
}

export const hostedMonthlyUsd = (offer: HostedOffer, { workload, usage }: Plan): number =>
  (hostedUsdPerMillionOutput(offer, workload) * usage.outputTokensPerMonth) / 1e6;

/** A list price is for the base model. The user's own quote is for whatever they serve. */
function obstacleOf({ operations, fineTune, prices }: Scenario): HostedComparison['ruledOutBy'] {
  if (operations.dataStaysOnSite) return 'on-site-data';
  return fineTune && !prices.hostedUsdPerMillion ? 'fine-tune' : null;
}

/**
 * The set-up that suits today's volume may not suit the break-even's, so the engine's others are tried too, and then
 * the other engines' before the answer is never. They count at their slow end, so that no lucky estimate decides.
 */
function earliestBreakEven({ verdict, options, usage }: Plan, apiUsdPerMillion: number): HostedComparison['breakEven'] {
  const chosen = verdict.option;
  if (!chosen) return null;
  const breakEvenOf = (option: Option) => {
    const capacityTokPerS = option === chosen ? option.capacityTokPerS : slowTokPerSOf(option);
    const found = capacityTokPerS && apiBreakEven({ ...option.replica, capacityTokPerS }, usage, apiUsdPerMillion);
    return found ? [{ option, ...found }] : [];
  };
  const earliest = (among: Option[]) => minBy(among.flatMap(breakEvenOf), ({ first, lasting }) => [first, lasting]);
  const others = options.filter(({ curve }) => isOwn(curve.basis) || !isOwn(chosen.curve.basis));
  const sameEngine = others.filter(({ setup }) => setup.engine === chosen.setup.engine);
  return earliest([chosen, ...sameEngine]) ?? earliest(others) ?? null;
}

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
  return bill && { ...bill, breakEven: earliestBreakEven(plan, bill.usdPerMillionOutput) };
}
