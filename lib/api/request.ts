import { z } from 'zod';
import { LinkError } from '../link/address';
import { newerDataNotice } from '../link/benchmarks-date';
import { readLink } from '../link/read-link';
import { scenarioIn } from '../scenario/file';
import { parseLooseJson } from '../scenario/loose-json';
import { ScenarioError } from '../scenario/parse';
import type { Scenario } from '../scenario/schema';

export const linkRequestSchema = z.strictObject({ link: z.string().describe('A link to a scenario, or a whole URL') });

/** What the command or the API is asked to price, and what its sender should know of how it was read. */
export interface PlanRequest {
  scenario: Scenario;
  notices: string[];
}

const PINNED_NOTICE = 'This link compares two scenarios. This is the current one; the page shows both.';

export function requestInLink(link: string): PlanRequest {
  const { scenario, pinned, benchmarksDate } = readLink(link);
  const notices = [newerDataNotice(benchmarksDate), pinned && PINNED_NOTICE];
  return { scenario, notices: notices.filter((notice) => notice !== null) };
}

/** A scenario, or `{ "link": "..." }`. Each fault names its field. */
export function requestInJson(text: string): PlanRequest {
  const json = parseLooseJson(text);
  const { data } = linkRequestSchema.safeParse(json);
  if (!data) return { scenario: scenarioIn(json), notices: [] };
  try {
    return requestInLink(data.link);
  } catch (error) {
    throw error instanceof LinkError ? new ScenarioError([{ field: 'link', message: error.message }]) : error;
  }
}
