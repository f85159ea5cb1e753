import { type PlanRequest, requestInJson } from '@/lib/api/request';
import { decodeText } from '@/lib/base/text';
import { MAX_SCENARIO_BYTES, ScenarioError } from '@/lib/scenario/parse';
import { readBody, refusal } from './http';

/** A POST handler that reads a scenario or a link, and sends back what `answer` makes of it. */
export const scenarioRoute =
  (answer: (asked: PlanRequest, signal: AbortSignal) => unknown) => async (request: Request) => {
    const body = await readBody(request, MAX_SCENARIO_BYTES);
    if (!body)
      return refusal(413, { field: 'scenario', message: `is over the limit of ${MAX_SCENARIO_BYTES / 1e6} MB` });
    try {
      return Response.json(await answer(requestInJson(decodeText(body)), request.signal));
    } catch (error) {
      if (error instanceof ScenarioError) return refusal(400, ...error.faults);
      throw error;
    }
  };

/** The CORS preflight. `next.config.ts` allows the origin, for every route of the API. */
export const preflight = (): Response =>
  new Response(null, {
    status: 204,
    headers: {
      'access-control-allow-methods': 'POST',
      'access-control-allow-headers': '*',
      'access-control-max-age': '86400',
    },
  });
