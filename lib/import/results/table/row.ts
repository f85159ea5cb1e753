import { engineIdOf, precisionOf } from '../../names';
import { isBlank, ratio } from '../../numbers';
import { type Reading, ttftsOf } from '../reader';
import { type Column, columnFor } from './columns';
import type { Role } from './roles';
import type { Throughput } from './throughput';

/** One row of a table as a run. `tableId` keeps the tables of one file apart. */
export function readRow(
  columns: readonly Column[],
  throughput: Throughput,
  row: number,
  tableId: number,
): Omit<Reading, 'tool'> {
  const number = (role: Role) => columnFor(columns, role)?.read(row) ?? null;
  const text = (role: Role) => {
    const cell = columnFor(columns, role)?.cells[row] ?? '';
    return isBlank(cell) ? null : cell;
  };
  const [requested, failed, completedShare] = [number('requested'), number('failed'), number('completedShare')];
  const completed = number('completed') ?? (requested !== null && failed !== null ? requested - failed : null);
  const failedShare = number('failedShare') ?? (completedShare === null ? null : 1 - completedShare);
  const served = completed ?? (requested && requested * (1 - (failedShare ?? 0)));
  return {
    concurrency: number('concurrency'),
    outputTokPerS: throughput.at(row),
    inputTokens: number('inputTokens') ?? ratio(number('allInputTokens'), served),
    outputTokens: number('outputTokens') ?? ratio(number('allOutputTokens'), served),
    ...ttftsOf((_, field) => number(field)),
    tpotP50Ms: number('tpotP50Ms'),
    requested,
    completed,
    failed,
    failedShare,
    server: {
      model: text('model'),
      engine: engineIdOf(text('engine')) ?? (text('engine') && 'other'),
      gpu: text('gpu'),
      gpus: number('gpus'),
      tensorParallel: Number(/\d+/.exec(text('tensorParallel') ?? '')?.[0]) || null,
      precision: precisionOf(text('precision')),
      variant: JSON.stringify([tableId, text('engine'), text('tensorParallel')]),
    },
    warnings: [throughput.warningAt(row)].filter((warning) => warning !== false),
  };
}
