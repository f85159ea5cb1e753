import { answerFor } from '@/lib/api/answer';
import { noticesFor } from '@/lib/api/request';
import { planToday } from '@/server/plan-today';
import { preflight, scenarioRoute } from '@/server/scenario-route';

export const POST = scenarioRoute((asked) => {
  const result = planToday(asked.scenario);
  return answerFor(result, noticesFor(asked, result));
});

export const OPTIONS = preflight;
