import { InputError } from '../../../base/input-error';
import { anyHeader, findHeader, type Header, isAside, refuseExtraCells, rowsOf, withSecondRow } from '../../delimited';
import { quoted, withoutMarkup } from '../../text';
import { type Entry, entriesAt, refuseTooManyRuns, type Source } from '../reader';
import { withTokenSums } from './arithmetic';
import { columnFor, columnsOf } from './columns';
import { findSummaries } from './evalscope';
import { splitPairs } from './pairs';
import { type AskedRoles, isTableHeader, type Role } from './roles';
import { readRow } from './row';
import { settleThroughput } from './throughput';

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

function readTable(
  { line, cells: titles, sample: rows, delimiter }: Header,
  tool: string,
  asked: AskedRoles,
): TableReading {
  const written = titles
    .slice(0, MAX_COLUMNS)
    .map((title, i) => ({ title: withoutMarkup(title), cells: rows.map(({ cells }) => withoutMarkup(cells[i] ?? '')) }))
    .filter(({ title }) => title)
    .flatMap(splitPairs);
  const { columns, open } = withTokenSums(columnsOf(written, asked, delimiter === ',' ? '.' : null));
  const throughput = settleThroughput(columns);
  const chosen = typeof throughput === 'string' ? undefined : throughput.column;
  // What is in question shows as not used, so that choosing any role is an answer.
  const readings = columns.map((column): ColumnReading => {
    const isOpen = column === open || (column.role.endsWith('TokPerS') && !column.isAsked);
    return { title: column.title, role: column === chosen ? 'outputTokPerS' : isOpen ? 'ignored' : column.role };
  });
  const ask = (question: string) => ({ entries: [], columns: readings, question: `line ${line}: ${question}` });
  if (!columnFor(columns, 'concurrency')) return ask('no column is the concurrency');
  if (open) return ask(`${quoted(open.title)} could be one request's tokens or the whole run's`);
  if (typeof throughput === 'string') return ask(throughput);
  const entries = rows.flatMap((row, index) =>
    entriesAt(row.line, () => {
      refuseExtraCells(row.cells, titles);
      return { tool, ...readRow(columns, throughput, index, line) };
    }),
  );
  return { entries, columns: readings };
}

/** A sheet may hold several tables, one below another. Each comes with all its rows. */
function findTables(text: string, asked: AskedRoles | undefined): Header[] {
  const isHeader = (cells: string[]) => isTableHeader(cells, asked);
  // Once the user has said that these are results, any header will do.
  const first = findHeader(text, isHeader) ?? (asked && anyHeader(text));
  if (!first) return [];
  const rows = rowsOf(text, first.delimiter).filter(({ line }) => line >= first.line);
  refuseTooManyRuns(rows.length - 1);
  const headers: Header[] = [];
  for (const row of rows) {
    if (row.line === first.line || isHeader(row.cells)) headers.push({ ...first, ...row, sample: [] });
    else headers.at(-1)?.sample.push(row);
  }
  return headers.map((header) => {
    const { cells, sample } = withSecondRow(header);
    return {
      ...header,
      cells: isHeader(cells) ? cells : header.cells,
      sample: sample.filter((row) => !isAside(row.cells, header.cells)),
    };
  });
}

/** Tables that are no tool's fixed format: a run in each row, with at least a concurrency and a throughput. */
export function readTables({ text: drawn, records }: Source, asked: AskedRoles | undefined): TableReading | null {
  // A table that a terminal drew, as Markdown would have it.
  const text = drawn.replace(/[│┃║]/g, '|').replace(/^ *[+\u2500-\u257f][-=+\u2500-\u257f]+ *$/gm, '');
  const summaries = findSummaries({ text, records });
  const tables = findTables(text, asked);
  // A table beside as many summaries is a digest of them.
  if (summaries && summaries.sample.length >= tables.flatMap(({ sample }) => sample).length)
    return readTable(summaries, /benchmarking summary/i.test(text) ? 'EvalScope' : 'Table', asked ?? {});
  if (!tables[0]) return null;
  const readings = tables
    .filter(({ sample }) => sample.length > 0)
    .map((table) => readTable(table, 'Table', asked ?? {}));
  if (readings.length === 0) throw new InputError(`the table has a header on line ${tables[0].line} and no rows`);
  const columns = new Map(readings.flatMap(({ columns }) => columns).map((column) => [column.title, column]));
  return {
    entries: readings.flatMap(({ entries }) => entries),
    columns: [...columns.values()],
    question: readings.find(({ question }) => question)?.question,
  };
}
