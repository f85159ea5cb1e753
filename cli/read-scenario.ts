import { isLink } from '@/lib/link/address';
import { newerDataNotice } from '@/lib/link/benchmarks-date';
import { readLink } from '@/lib/link/read-link';
import { readScenarioText } from '@/lib/scenario/file';
import { MAX_SCENARIO_BYTES } from '@/lib/scenario/parse';
import type { Scenario } from '@/lib/scenario/schema';
import { printNote } from './output';
import { readTextFile } from './read-file';

function scenarioInLink(link: string): Scenario {
  const { scenario, pinned, benchmarksDate } = readLink(link);
  const notice = newerDataNotice(benchmarksDate);
  if (notice) printNote(`note: ${notice}`);
  if (pinned) printNote('note: This link compares two scenarios. This is the current one; the page shows both.');
  return scenario;
}

/** A file or standard input may hold a link too: a long one does not fit on a command line. */
export function readScenario(argument: string): Scenario {
  if (isLink(argument)) return scenarioInLink(argument);
  const text = readTextFile(argument, MAX_SCENARIO_BYTES);
  return isLink(text) && !text.includes('{') ? scenarioInLink(text) : readScenarioText(text);
}
