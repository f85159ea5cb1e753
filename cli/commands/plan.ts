import type { Command } from 'commander';
import { answerFor } from '@/lib/api/answer';
import { isLink } from '@/lib/link/address';
import { newerDataNotice } from '@/lib/link/benchmarks-date';
import { readLink } from '@/lib/link/read-link';
import { plan } from '@/lib/plan/plan';
import { readScenarioText } from '@/lib/scenario/file';
import { MAX_SCENARIO_BYTES } from '@/lib/scenario/parse';
import type { Scenario } from '@/lib/scenario/schema';
import { curvesOfModel } from '@/server/benchmarks';
import { configuredPublicUrl } from '@/server/public-url';
import { printNote, printResult } from '../output';
import { planAsText, planWarnings } from '../plan-text';
import { readTextFile } from '../read-file';

function scenarioInLink(link: string): Scenario {
  const { scenario, pinned, benchmarksDate } = readLink(link);
  const notice = newerDataNotice(benchmarksDate);
  if (notice) printNote(`note: ${notice}`);
  if (pinned) printNote('note: This link compares two scenarios. This is the current one; the page shows both.');
  return scenario;
}

/** A file or standard input may hold a link too: a long one does not fit on a command line. */
function readScenario(argument: string): Scenario {
  if (isLink(argument)) return scenarioInLink(argument);
  const text = readTextFile(argument, MAX_SCENARIO_BYTES);
  return isLink(text) && !text.includes('{') ? scenarioInLink(text) : readScenarioText(text);
}

export function addPlanCommand(program: Command): void {
  program
    .command('plan')
    .description('price a scenario and choose an engine')
    .argument('<scenario>', 'a scenario file, a link in quotes, or - for standard input')
    .option('--json', 'print JSON')
    .action((argument: string, options: { json?: boolean }) => {
      const scenario = readScenario(argument);
      const result = plan(scenario, curvesOfModel(scenario.model));
      const answer = answerFor(result);
      printResult(options, answer, () => `${planAsText(result)}\n\nLink: ${configuredPublicUrl() ?? ''}${answer.link}`);
      for (const warning of planWarnings(result)) printNote(`warning: ${warning}`);
    });
}
