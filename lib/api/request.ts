import { z } from 'zod';
import { LinkError } from '../link/address';
import { linkNotice } from '../link/notices';
import type { OpenedLink } from '../link/opening';
import { readLink } from '../link/read-link';
import type { Plan } from '../plan/plan';
import { type Scenarios, scenariosIn } from '../scenario/file';
import { parseLooseJson } from '../scenario/loose-json';
import { ScenarioError } from '../scenario/parse';

export const linkRequestSchema = z.strictObject({ link: z.string().describe('A link to a scenario, or a whole URL') });

export const refusalSchema = z.strictObject({
  error: z.string(),
  faults: z.array(
    z.strictObject({ field: z.string().describe('A dotted path, such as traffic.inputTokens'), message: z.string() }),
  ),
});

/** What the command or the API is asked to price, and the link that it came in. */
export interface PlanRequest extends Scenarios {
  link: OpenedLink | null;
}

const pinnedNotice = (holder: string) =>
  `This ${holder} compares two scenarios. This is the current one; the page shows both.`;

/** What the sender of a request should know of how it was read. */
export function noticesFor({ link, pinned }: PlanRequest, plan: Plan): string[] {
  return [link && linkNotice(link, plan), pinned && pinnedNotice(link ? 'link' : 'file')].filter(
    (notice) => notice !== null,
  );
}

export function requestInLink(address: string): PlanRequest {
  const link = readLink(address);
  return { scenario: link.scenario, pinned: link.pinned, link };
}

/** A scenario, or `{ "link": "..." }`. Each fault names its field. */
export function requestInJson(text: string): PlanRequest {
  const json = parseLooseJson(text);
  const { data } = linkRequestSchema.safeParse(json);
  if (!data) return { ...scenariosIn(json), link: null };
  try {
    return requestInLink(data.link);
  } catch (error) {
    throw error instanceof LinkError ? new ScenarioError([{ field: 'link', message: error.message }]) : error;
  }
}
