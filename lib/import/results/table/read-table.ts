import { InputError } from '../../../base/input-error';
import { sum } from '../../../base/statistics';
import { anyHeader, refuseExtraCells } from '../../delimited';
import { withoutMarkup } from '../../text';
import { type Entry, entriesAt, type Source } from '../reader';
import { columnFor, columnsOf, type WrittenColumn } from './columns';
import { findSummaries } from './find-summaries';
import { findTables, type Table } from './find-tables';
import { splitPairs } from './pairs';
import { type AskedRoles, guessRole, type Role } from './roles';
import { readRow } from './row';
import { settleThroughput } from './throughput';
import { withTokenSums } from './token-sums';

/** What a column was read as. */
export interface ColumnReading {
  title: string;
  role: Role;
}

export interface TableReading {
  entries: Entry[];
  columns: ColumnReading[];
  /** What the user must settle before the table can be read. */
  question?: string;
}

const MAX_COLUMNS = 200;

/** "ISL=1024" or "Output lens: [512]", but not a list of several. */
const LENGTH_IN_CAPTION = /\b([io]sl|(?:input|output)[ _-]len(?:gth)?)s? ?[:=] ?\[?(\d{1,7}k?)(?!\w|[.,/] ?\d)/gi;

function writtenColumns({ titles, rows, caption }: Table): WrittenColumn[] {
  const own = titles
    .slice(0, MAX_COLUMNS)
    .map((title, i) => ({ title: withoutMarkup(title), cells: rows.map(({ cells }) => withoutMarkup(cells[i] ?? '')) }))
    .filter(({ title }) => title)
    .flatMap(splitPairs);
  const captioned = [...caption.slice(-1000).matchAll(LENGTH_IN_CAPTION)]
    .map(([, title = '', length = '']) => ({ title, cells: rows.map(() => length) }))
    .filter(({ title }) => own.every((column) => guessRole(column.title).role !== guessRole(title).role));
  return [...own, ...captioned];
}

function readTable(table: Table, asked: AskedRoles): TableReading {
  const named = withTokenSums(columnsOf(writtenColumns(table), asked, table.usualMark));
  const { columns, throughput } = settleThroughput(named);
  const readings = columns.map(({ title, role }) => ({ title, role }));
  const ask = (question: string) => ({ entries: [], columns: readings, question: `line ${table.line}: ${question}` });
  if (!columnFor(columns, 'concurrency')) return ask('no column is the concurrency');
  if ('question' in throughput) return ask(throughput.question);
  const entries = table.rows.flatMap(({ line, cells }, row) =>
    entriesAt(line, () => {
      refuseExtraCells(cells, table.titles);
      return { tool: table.tool, ...readRow(columns, throughput, row, table.line) };
    }),
  );
  return { entries, columns: readings };
}

/** A table that a terminal drew, as Markdown would have it. */
const undrawn = (text: string): string =>
  text.replace(/[│┃║]/g, '|').replace(/^ *[+\u2500-\u257f][-=+\u2500-\u257f]+ *$/gm, '');

const rowCount = (tables: Table[]): number => sum(tables.map(({ rows }) => rows.length));

function tablesIn({ text: written, records }: Source, asked: AskedRoles | undefined): Table[] {
  const text = undrawn(written);
  const [tables, summaries] = [findTables(text, asked), findSummaries({ text, records }, asked)];
  // A table beside as many summaries is a digest of them.
  if (summaries.length > 0 && rowCount(summaries) >= rowCount(tables)) return summaries;
  // Once the user has said that these are results, any header will do.
  return tables.length === 0 && asked ? findTables(text, asked, anyHeader(text)) : tables;
}

/** Tables that are no tool's fixed format: a run in each row, with at least a concurrency and a throughput. */
export function readTables(source: Source, asked: AskedRoles | undefined): TableReading | null {
  const tables = tablesIn(source, asked);
  const [first] = tables;
  if (!first) return null;
  const readings = tables.filter(({ rows }) => rows.length > 0).map((table) => readTable(table, asked ?? {}));
  if (readings.length === 0) throw new InputError(`the table has a header on line ${first.line} and no rows`);
  const columns = new Map(readings.flatMap(({ columns }) => columns).map((column) => [column.title, column]));
  return {
    entries: readings.flatMap(({ entries }) => entries),
    columns: [...columns.values()],
    question: readings.find(({ question }) => question)?.question,
  };
}
