import { withFrozenPrices } from '../cost/gpu-price';
import { linkTo } from '../link/link';
import type { Plan } from '../plan/plan';
import { reportPlan } from './report';

/** What `plan --json` prints and the HTTP API returns. Its `scenario` is the one that its `link` opens. */
export function answerFor(plan: Plan, notices: string[] = []) {
  const scenario = withFrozenPrices(plan.scenario);
  return { link: linkTo(scenario), notices, ...reportPlan(plan), scenario };
}
