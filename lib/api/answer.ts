import { z } from 'zod';
import { withFrozenPrices } from '../cost/frozen-prices';
import { linkTo } from '../link/link';
import type { Plan } from '../plan/plan';
import { scenarioSchema } from '../scenario/schema';
import { withdrawnOfferNotice } from '../wording/hosting-notice';
import { reportPlan, reportSchema } from './report';

/** The one source of the answer's type and of its OpenAPI document. */
export const answerSchema = z.strictObject({
  link: z.string().describe('The path and query that open this scenario in the page'),
  notices: z.array(z.string()).describe('What to know of the input, such as that a hosted offer was withdrawn'),
  ...reportSchema.shape,
  scenario: scenarioSchema,
});

export type Answer = z.infer<typeof answerSchema>;

/** What `plan --json` prints and the HTTP API returns. Its `scenario` is the one that its `link` opens. */
export function answerFor(plan: Plan, notices: string[] = []): Answer {
  const scenario = withFrozenPrices(plan.scenario);
  const withdrawn = withdrawnOfferNotice(plan);
  return {
    link: linkTo(scenario),
    notices: withdrawn ? [...notices, withdrawn] : notices,
    ...reportPlan(plan),
    scenario,
  };
}
