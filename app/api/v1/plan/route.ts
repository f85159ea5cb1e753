import { answerFor } from '@/lib/api/answer';
import { noticesFor } from '@/lib/api/request';
import { plan } from '@/lib/plan/plan';
import { curvesOfModel } from '@/server/benchmarks';
import { preflight, scenarioRoute } from '@/server/scenario-route';

export const POST = scenarioRoute((asked) => {
  const result = plan(asked.scenario, curvesOfModel(asked.scenario.model));
  return answerFor(result, noticesFor(asked, result));
});

export const OPTIONS = preflight;
