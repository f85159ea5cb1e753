import { answerFor } from '@/lib/api/answer';
import { noticesFor, requestInJson } from '@/lib/api/request';
import { decodeText } from '@/lib/base/text';
import { plan } from '@/lib/plan/plan';
import { MAX_SCENARIO_BYTES, ScenarioError } from '@/lib/scenario/parse';
import { curvesOfModel } from '@/server/benchmarks';
import { readBody, refusal } from '@/server/http';

export async function POST(request: Request) {
  const body = await readBody(request, MAX_SCENARIO_BYTES);
  if (!body) return refusal(413, { field: 'scenario', message: `is over the limit of ${MAX_SCENARIO_BYTES / 1e6} MB` });
  try {
    const asked = requestInJson(decodeText(body));
    const result = plan(asked.scenario, curvesOfModel(asked.scenario.model));
    return Response.json(answerFor(result, noticesFor(asked, result)));
  } catch (error) {
    if (error instanceof ScenarioError) return refusal(400, ...error.faults);
    throw error;
  }
}

/** The CORS preflight. `next.config.ts` allows the origin, for every route of the API. */
export function OPTIONS() {
  return new Response(null, {
    status: 204,
    headers: {
      'access-control-allow-methods': 'POST',
      'access-control-allow-headers': '*',
      'access-control-max-age': '86400',
    },
  });
}
