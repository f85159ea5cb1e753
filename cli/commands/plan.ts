import { type Command, Option } from 'commander';
import { answerFor } from '@/lib/api/answer';
import { noticesFor } from '@/lib/api/request';
import { MAX_CONFIG_BYTES, readModelConfig } from '@/lib/import/model-config/read-config';
import { curvesDisplacedBy, withOwnModel } from '@/lib/import/model-config/to-scenario';
import { PARSERS, type Parser } from '@/lib/launch/deployment';
import { LAUNCH_FORMS, type LaunchForm } from '@/lib/launch/notes';
import type { Scenario } from '@/lib/scenario/schema';
import { planToday } from '@/server/plan-today';
import { configuredPublicUrl } from '@/server/public-url';
import { printNote, printResult } from '../output';
import { planAsText, planWarnings } from '../plan-text';
import { printLaunch } from '../print-launch';
import { readTextFile } from '../read-file';
import { readRequest } from '../read-request';

/** A precision that the scenario names is the user's choice, and outranks the config's. */
function withModelIn(path: string, scenario: Scenario): Scenario {
  const reading = readModelConfig(readTextFile(path, MAX_CONFIG_BYTES));
  for (const note of reading.notes) printNote(`note: ${note}`);
  if (curvesDisplacedBy(reading, scenario).length > 0)
    printNote('note: Your curves of the earlier custom model are left out.');
  const changed = withOwnModel(scenario, reading);
  return { ...changed, precision: scenario.precision ?? changed.precision };
}

interface PlanOptions {
  json?: boolean;
  modelConfig?: string;
  launch?: LaunchForm;
  parsers?: Parser[];
}

export function addPlanCommand(program: Command): void {
  program
    .command('plan')
    .description('price a scenario and choose an engine')
    .argument('<scenario>', 'a scenario file, a link in quotes, or - for standard input')
    .option('--model-config <file>', "a Hugging Face config.json, to price in place of the scenario's model")
    .option('--json', 'print JSON')
    .addOption(
      new Option('--launch <form>', 'print only what starts the chosen set-up').choices(LAUNCH_FORMS).conflicts('json'),
    )
    .addOption(
      new Option('--parsers <kind...>', "add the model's parsers to that")
        .choices(PARSERS)
        .implies({ launch: 'shell' }),
    )
    .action((argument: string, options: PlanOptions) => {
      const request = readRequest(argument);
      const given = request.scenario;
      const scenario = options.modelConfig ? withModelIn(options.modelConfig, given) : given;
      const result = planToday(scenario);
      const answer = answerFor(result, noticesFor(request, result));
      for (const notice of answer.notices) printNote(`note: ${notice}`);
      if (options.launch) printLaunch(result, options.launch, options.parsers);
      else
        printResult(
          options,
          answer,
          () => `${planAsText(result)}\n\nLink: ${configuredPublicUrl() ?? ''}${answer.link}`,
        );
      for (const warning of planWarnings(result)) printNote(`warning: ${warning}`);
    });
}
