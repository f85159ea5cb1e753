import { z } from 'zod';
import { LinkError } from '../link/address';
import { readLink } from '../link/read-link';
import { parseLooseJson, scenarioIn } from '../scenario/file';
import { ScenarioError } from '../scenario/parse';
import type { Scenario } from '../scenario/schema';

export const linkRequestSchema = z.strictObject({ link: z.string().describe('A link to a scenario, or a whole URL') });

/** The scenario in a request's body, or in the link that the body gives. Each fault names its field. */
export function scenarioInRequest(body: string): Scenario {
  const json = parseLooseJson(body);
  const { data } = linkRequestSchema.safeParse(json);
  if (!data) return scenarioIn(json);
  try {
    return readLink(data.link).scenario;
  } catch (error) {
    throw error instanceof LinkError ? new ScenarioError([{ field: 'link', message: error.message }]) : error;
  }
}
