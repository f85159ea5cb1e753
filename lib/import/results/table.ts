import { groupBy } from '../../base/collections';
import { InputError } from '../../base/input-error';
import { findHeader, type Header, isAside, type Row, rowsOf, withSecondRow } from '../delimited';
import { type Entry, entriesAt, type Reader, refuseTooManyRuns } from './reader';
import { type Column, columnOf, columnsOf } from './table-columns';
import { rowReader } from './table-row';

const RATES: Column[] = ['outputTokPerS', 'unnamedTokPerS', 'otherRate'];
/** What people write once for several rows. */
const MERGEABLE: Column[] = [
  'engine',
  'model',
  'gpu',
  'gpus',
  'precision',
  'tensorParallel',
  'shape',
  'inputTokens',
  'outputTokens',
];

export function isTableHeader(cells: string[]): boolean {
  const columns = cells.map(columnOf);
  return columns.includes('concurrency') && RATES.some((rate) => columns.includes(rate));
}

/** A sheet may hold several tables, one below another, each with its own columns and units. */
function tablesIn(rows: Row[], delimiter: string): Header[] {
  const tables: Header[] = [];
  for (const row of rows) {
    if (isTableHeader(row.cells)) tables.push({ ...row, delimiter, sample: [] });
    else tables.at(-1)?.sample.push(row);
  }
  return tables;
}

/** A merged cell is saved once, in its first row. */
function unmerged(rows: Row[], header: Header): Row[] {
  const isMergeable = columnsOf(header.cells).map((column) => column && MERGEABLE.includes(column));
  let above: string[] = [];
  return rows.map(({ line, cells }) => {
    above = cells.map((cell, i) => (isMergeable[i] && !cell.trim() ? (above[i] ?? '') : cell));
    return { line, cells: above };
  });
}

/** A server's throughput rises with its load, while one user's speed falls. */
function withDoubtOfFalling(entries: Entry[]): Entry[] {
  const runs = entries.filter((entry) => 'tool' in entry);
  const falling = [...groupBy(runs, (run) => JSON.stringify([run.setup, run.inputTokens, run.outputTokens])).values()]
    .map((sweep) => sweep.toSorted((a, b) => (a.concurrency ?? 0) - (b.concurrency ?? 0)))
    .filter((sweep) => (sweep.at(-1)?.outputTokPerS ?? Infinity) < 0.8 * (sweep[0]?.outputTokPerS ?? 0));
  const doubt = "The throughput falls as the load rises. Check that it is the whole server's, and not one user's.";
  const doubted = new Set<Entry>(falling.flat());
  return entries.map((entry) =>
    'tool' in entry && doubted.has(entry) ? { ...entry, warnings: [...(entry.warnings ?? []), doubt] } : entry,
  );
}

function entriesOf(table: Header): Entry[] {
  const joined = withSecondRow(table);
  const header = isTableHeader(joined.cells) ? joined : table;
  const rows = unmerged(
    joined.sample.filter(({ cells }) => !isAside(cells, table.cells)),
    header,
  );
  const read = rowReader(
    header,
    rows.map(({ cells }) => cells),
  );
  return withDoubtOfFalling(rows.flatMap(({ line, cells }) => entriesAt(line, () => read(cells))));
}

/** Tables from a spreadsheet: one run a row, with at least a concurrency and a throughput. */
export const readTable: Reader = ({ text }) => {
  const first = findHeader(text, isTableHeader);
  if (!first) return [];
  const rows = rowsOf(text, first.delimiter).filter(({ line }) => line >= first.line);
  refuseTooManyRuns(rows.length - 1);
  const entries = tablesIn(rows, first.delimiter).flatMap(entriesOf);
  if (entries.length === 0) throw new InputError(`the table has a header on line ${first.line} and no rows`);
  return entries;
};
