import { withFrozenPrices } from '../cost/frozen-prices';
import { linkTo } from '../link/link';
import type { Plan } from '../plan/plan';
import { withdrawnOfferNotice } from '../wording/hosting-notice';
import { reportPlan } from './report';

/** What `plan --json` prints and the HTTP API returns. Its `scenario` is the one that its `link` opens. */
export function answerFor(plan: Plan, notices: string[] = []) {
  const scenario = withFrozenPrices(plan.scenario);
  const withdrawn = withdrawnOfferNotice(plan);
  return {
    link: linkTo(scenario),
    notices: withdrawn ? [...notices, withdrawn] : notices,
    ...reportPlan(plan),
    scenario,
  };
}
