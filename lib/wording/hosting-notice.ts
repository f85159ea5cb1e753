import { hostedBillOf } from '../analysis/hosted';
import { moneyIn } from '../base/money';
import { hostedProviderName } from '../catalog/hosted-list';
import { hostedOffersFor, withdrawnProviderOf } from '../cost/hosted-price';
import type { Plan } from '../plan/plan';
import { periodOf } from './period';
import { describeApiBill } from './way';

/** For a scenario or a link that names a hosted offer which is not on today's list. */
export function withdrawnOfferNotice({ scenario }: Plan): string | null {
  const provider = withdrawnProviderOf(scenario);
  if (!provider) return null;
  const advice = hostedOffersFor(scenario).length > 0 ? 'Choose another provider.' : 'No other provider lists it.';
  return `${hostedProviderName(provider)} has withdrawn this model or does not offer it, so it is not compared. ${advice}`;
}

/** What the verdict says when an API would cost less, or when the one that was named is gone. */
export function hostingNotice(plan: Plan): string | null {
  const hosted = hostedBillOf(plan);
  if (!hosted?.isCheaper) return withdrawnOfferNotice(plan);
  const { offer, monthlyUsd } = hosted;
  const bestCaseUsd = plan.verdict.option?.billRange?.low.totalUsd ?? Infinity;
  const claim = `A hosted API ${monthlyUsd < bestCaseUsd ? 'is' : 'may be'} cheaper`;
  const bill = `${describeApiBill(hosted, moneyIn(plan.scenario.currency))} ${periodOf(plan)}`;
  return offer.provider
    ? `${claim}: ${bill} at ${hostedProviderName(offer.provider)}, unless you serve a fine-tune or your data must stay on site.`
    : `${claim}: ${bill} at your price, unless your data must stay on site.`;
}
