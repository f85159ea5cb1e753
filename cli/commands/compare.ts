import type { Command } from 'commander';
import { comparedPlans, reportModels } from '@/lib/api/compare';
import { unique } from '@/lib/base/collections';
import { dayAt } from '@/lib/base/day';
import { InputError } from '@/lib/base/input-error';
import { MODELS, modelById } from '@/lib/catalog/catalog';
import { modelTable, NO_CLAIM_ON_QUALITY } from '@/lib/wording/model-table';
import { curvesOfModel } from '@/server/benchmarks';
import { printResult, renderTable } from '../output';
import { readRequest } from '../read-request';

function modelsIn(list: string): string[] {
  const ids = list.split(/[\s,]+/).filter(Boolean);
  return unique(ids.flatMap((id) => (id === 'all' ? MODELS : [modelById(id)])).map(({ id }) => id));
}

export function addCompareCommand(program: Command): void {
  program
    .command('compare')
    .description("price a scenario's traffic on several models, in each published precision")
    .argument('<scenario>', 'a scenario file, a link in quotes, or - for standard input')
    .option('--models <ids>', "model ids with commas between, or all (default: the scenario's model and compareWith)")
    .option('--json', 'print JSON')
    .action((argument: string, options: { json?: boolean; models?: string }) => {
      const models = options.models === undefined ? undefined : modelsIn(options.models);
      const [first, ...rest] = comparedPlans(readRequest(argument).scenario, curvesOfModel, dayAt(Date.now()), models);
      if (!first) throw new InputError('--models needs at least one model.');
      printResult(options, reportModels([first, ...rest]), () => {
        const { header, rows } = modelTable([first, ...rest]);
        return `${renderTable(header, rows, [0, header.length - 1])}\n${NO_CLAIM_ON_QUALITY}`;
      });
    });
}
