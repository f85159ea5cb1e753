import { InputError, inputFault } from '@/lib/base/input-error';
import { ENGINES, GPUS, MODELS, unknownIdMessage } from '@/lib/catalog/catalog';
import { KV_PRECISIONS, PRECISIONS } from '@/lib/catalog/precision';
import { findHeader, isAside, refuseExtraCells, rowsOf } from '@/lib/import/delimited';
import { quoted, refuseBinary, withUnixLineEnds, wordsOf } from '@/lib/import/text';
import type { LoadQuery } from '@/lib/performance/estimate';
import { PLAIN } from '@/lib/performance/server';
import { LIMITS, type Limit } from '@/lib/scenario/limits';
import { readField } from '@/lib/scenario/typed-number';

export const QUERY_COLUMNS = [
  'model',
  'gpu',
  'gpus',
  'engine',
  'precision',
  'input_tokens',
  'output_tokens',
  'concurrency',
] as const;
/** An empty cell leaves the default. */
export const OPTIONAL_QUERY_COLUMNS = ['kv_precision', 'memory_fraction'] as const;
const COLUMNS = [...QUERY_COLUMNS, ...OPTIONAL_QUERY_COLUMNS];
type Column = (typeof COLUMNS)[number];

const PRECISION_ROWS = PRECISIONS.map((id) => ({ id }));
const KV_PRECISION_ROWS = KV_PRECISIONS.map((id) => ({ id }));
const MEMORY_FRACTION: Limit = { min: 0.1, max: 1 };

const bare = (name: string): string => wordsOf(name.toLowerCase()).replaceAll(' ', '');
const columnOf = (title: string): Column | undefined => COLUMNS.find((column) => bare(column) === bare(title));

function rowNamed<Row extends { id: string; name?: string }>(kind: string, rows: readonly Row[], cell: string): Row {
  const wanted = cell.normalize('NFKC').toLowerCase();
  const row = rows.find(({ id, name }) => id === wanted || name?.toLowerCase() === wanted);
  if (!row) throw new InputError(unknownIdMessage(kind, cell, rows));
  return row;
}

function queryOf(cellOf: (column: Column) => string): LoadQuery {
  const number = (column: Column, limit: Limit) => {
    const read = readField(cellOf(column), { limit, unit: column.endsWith('tokens') ? 'tokens' : undefined });
    if ('error' in read) throw new InputError(`${column} is ${quoted(cellOf(column))}. ${read.error}`);
    return read.value;
  };
  return {
    server: {
      model: rowNamed('model', MODELS, cellOf('model')),
      gpu: rowNamed('GPU', GPUS, cellOf('gpu')),
      gpusPerReplica: number('gpus', LIMITS.gpusPerReplica),
      ...PLAIN,
      engine: rowNamed('engine', ENGINES, cellOf('engine')),
      precision: rowNamed('precision', PRECISION_ROWS, cellOf('precision')).id,
      kvPrecision: cellOf('kv_precision')
        ? rowNamed('KV precision', KV_PRECISION_ROWS, cellOf('kv_precision')).id
        : null,
      memoryFraction: cellOf('memory_fraction') ? number('memory_fraction', MEMORY_FRACTION) : undefined,
    },
    workload: {
      inputTokens: number('input_tokens', LIMITS.inputTokens),
      outputTokens: number('output_tokens', LIMITS.outputTokens),
      sharedPrefixShare: 0,
    },
    concurrency: number('concurrency', { ...LIMITS.concurrency, min: 1 }),
  };
}

/** The rows of a table with `QUERY_COLUMNS`, in any order. Other columns are passed over. */
export function readQueries(rawText: string): LoadQuery[] {
  refuseBinary(rawText);
  const text = withUnixLineEnds(rawText);
  const header = findHeader(text, (cells) => cells.filter(columnOf).length >= 2);
  if (!header) throw new InputError(`there is no header row with the columns ${QUERY_COLUMNS.join(',')}`);
  const columns = header.cells.map(columnOf);
  for (const column of COLUMNS) {
    const count = columns.filter((other) => other === column).length;
    if (count > 1 || (count === 0 && QUERY_COLUMNS.some((needed) => needed === column)))
      throw new InputError(`line ${header.line}: the column ${column} is ${count ? 'there twice' : 'missing'}`);
  }

  const rows = rowsOf(text, header.delimiter).filter(
    ({ line, cells }) => line > header.line && !isAside(cells, header.cells),
  );
  const cellOf = (cells: string[], column: Column) => cells[columns.indexOf(column)]?.trim() ?? '';
  return rows.map(({ line, cells }) => {
    try {
      refuseExtraCells(cells, header.cells);
      return queryOf((column) => cellOf(cells, column));
    } catch (error) {
      throw new InputError(`line ${line}: ${inputFault(error)}`);
    }
  });
}
