import type { Command } from 'commander';
import { answerFor } from '@/lib/api/answer';
import { plan } from '@/lib/plan/plan';
import { curvesOfModel } from '@/server/benchmarks';
import { configuredPublicUrl } from '@/server/public-url';
import { printNote, printResult } from '../output';
import { planAsText, planWarnings } from '../plan-text';
import { readScenario } from '../read-scenario';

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
