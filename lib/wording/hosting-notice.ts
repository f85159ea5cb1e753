import { hostedBillOf } from '../analysis/hosted';
import { moneyIn } from '../base/money';
import { hostedProviderName } from '../catalog/price-lists';
import type { Plan } from '../plan/plan';

/** What the verdict says when an API would cost less. */
export function hostingNotice(plan: Plan): string | null {
  const hosted = hostedBillOf(plan);
  if (!hosted?.isCheaper) return null;
  const { offer, monthlyUsd } = hosted;
  const bestCaseUsd = plan.verdict.option?.billRange?.low.totalUsd ?? Infinity;
  const claim = `A hosted API ${monthlyUsd < bestCaseUsd ? 'is' : 'may be'} cheaper`;
  const bill = `${moneyIn(plan.scenario.currency)(monthlyUsd)} a month`;
  return offer.provider
    ? `${claim}: ${bill} at ${hostedProviderName(offer.provider)}, unless you serve a fine-tune or your data must stay on site.`
    : `${claim}: ${bill} at your price, unless your data must stay on site.`;
}
