import type { Command } from 'commander';
import { InputError } from '@/lib/input-error';
import { plan } from '@/lib/plan/plan';
import { reportPlan } from '@/lib/plan/report';
import { MAX_SCENARIO_BYTES, parseScenario } from '@/lib/scenario/parse';
import { curvesOfModel } from '@/server/benchmarks';
import { printNote, printResult } from '../output';
import { planAsText, planWarnings } from '../plan-text';
import { readTextFile } from '../read-file';

function readJson(path: string): unknown {
  const text = readTextFile(path, MAX_SCENARIO_BYTES);
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not JSON: ${(error as Error).message}`);
  }
}

export function addPlanCommand(program: Command): void {
  program
    .command('plan')
    .description('price a scenario and choose an engine')
    .argument('<scenario>', 'a scenario file, or - for standard input')
    .option('--json', 'print JSON')
    .action((path: string, options: { json?: boolean }) => {
      const scenario = parseScenario(readJson(path));
      const result = plan(scenario, curvesOfModel(scenario.model));
      printResult(options, reportPlan(result), () => planAsText(result));
      for (const warning of planWarnings(result)) printNote(`warning: ${warning}`);
    });
}
