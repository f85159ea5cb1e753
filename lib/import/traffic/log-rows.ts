import { isRecord } from '../../base/collections';
import { InputError, orNull } from '../../base/input-error';
import { parseJson } from '../../base/json';
import { anyHeader, findHeader, type Header, isAside, RowScanner, refuseExtraCells, withSecondRow } from '../delimited';
import { JsonScanner } from '../json-scanner';
import { UnknownFormatError, wordsOf } from '../text';
import { columnsFor, type LogMapping } from './columns';
import { recordsIn } from './json-records';

/** CSV and JSON logs behind one face: rows whose cells are found by column name. */
export interface LogRows<Data> {
  columns: string[];
  /** Rows from the start of the log, for telling how it writes numbers and times. */
  sample: Data[];
  /** A comma-separated file, like JSON, has decimal points unless it shows otherwise. */
  hasDecimalPoints: boolean;
  scanner: { line: number; pending: string };
  rows(piece: string, isLast: boolean): Iterable<{ line: number; data: Data }>;
  /** Throws if the row is damaged. */
  check(data: Data): void;
  cellReader(column: string): (data: Data) => unknown;
}

const SAMPLE_ROWS = 1000;
const MAX_COLUMNS = 500;

/** DeepSeek's export gives each of these a row, with its name under `type` and its count under `amount`. */
const KINDS = ['input_cache_miss_tokens', 'input_cache_hit_tokens', 'output_tokens', 'request_count'];
const isByKind = (cells: string[]): boolean =>
  ['type', 'amount', 'model'].every((name) => cells.some((cell) => cell.trim().toLowerCase() === name));

const namesTokens = (cells: string[], mapping: LogMapping): boolean =>
  isByKind(cells) ||
  (['input', 'output'] as const).every(
    (role) => cells.some((cell) => cell.trim() === mapping[role]) || columnsFor(role, cells).length > 0,
  );

export const knownHeader = (head: string, mapping: LogMapping): Header | undefined =>
  findHeader(head, (cells) => namesTokens(cells, mapping));

const recordIn = (cell = ''): unknown => cell.startsWith('{') && orNull(() => parseJson(cell));

const valueAt = (record: unknown, path: string[]): unknown =>
  path.reduce((value, key) => (isRecord(value) ? value[key] : undefined), record);

export function delimitedRows(head: string, mapping: LogMapping): LogRows<string[]> {
  const found = knownHeader(head, mapping) ?? anyHeader(head);
  if (!found)
    throw new UnknownFormatError(
      'found no request log or usage export. Expected CSV with a header row, JSON Lines or a /metrics text',
    );
  const joined = withSecondRow(found);
  // A second row may add a unit to the time, but other words in it would hide the names of the columns.
  const header = joined.cells.map((cell, i) =>
    (columnsFor('time', [cell]).length > 0 ? cell : (found.cells[i] ?? '')).trim(),
  );
  const scanner = new RowScanner(found.delimiter);
  const lastNamed = header.findLastIndex(Boolean);
  const sample = joined.sample.map(({ cells }) => cells);
  // Some exports keep the counts as JSON inside one cell.
  const paths = new Map<string, string[]>();
  for (const cells of namesTokens(header, mapping) ? [] : sample) {
    for (const [i, name] of header.entries()) {
      const record = recordIn(cells[i]);
      if (record) collectPaths(record, [name], paths);
    }
  }
  const [kindAt = 0, amountAt = 0] = ['type', 'amount'].map((name) => header.map(wordsOf).indexOf(name));
  const kindOf = (cells: string[]) => cells[kindAt]?.trim().toLowerCase() ?? '';
  const kinds = isByKind(header) && sample.some((cells) => KINDS.includes(kindOf(cells))) ? KINDS : [];
  return {
    columns: [...header.filter(Boolean), ...kinds, ...paths.keys()].slice(0, MAX_COLUMNS),
    sample,
    hasDecimalPoints: found.delimiter === ',',
    scanner,
    *rows(piece, isLast) {
      for (const { line, cells } of scanner.push(piece, isLast)) {
        if (line <= joined.line || isAside(cells, found.cells)) continue;
        if (cells.some((cell) => /^\d/.test(cell)) || !namesTokens(cells, mapping)) yield { line, data: cells };
        else if (String(cells.map(wordsOf)) !== String(found.cells.map(wordsOf))) {
          throw new InputError(`line ${line}: another header starts here, with other columns. Give each log by itself`);
        }
      }
    },
    check(cells) {
      refuseExtraCells(cells, header);
      if (cells.length <= lastNamed)
        throw new InputError(`it has only ${cells.length} of the header's ${lastNamed + 1} cells`);
    },
    cellReader(column) {
      if (kinds.includes(column)) return (cells) => (kindOf(cells) === column ? cells[amountAt] : undefined);
      const [name = column, ...path] = paths.get(column) ?? [];
      const index = header.indexOf(name);
      return path.length > 0 ? (cells) => valueAt(recordIn(cells[index]), path) : (cells) => cells[index];
    },
  };
}

function collectPaths(value: unknown, path: string[], paths: Map<string, string[]>): void {
  if (paths.size >= MAX_COLUMNS) return;
  if (!isRecord(value)) paths.set(path.join('.'), path);
  else for (const [key, inner] of Object.entries(value)) collectPaths(inner, [...path, key], paths);
}

export function jsonRows(head: string, isWhole: boolean): LogRows<unknown> {
  const sample: unknown[] = [];
  let firstFault: string | undefined;
  for (const { line, value, fault } of new JsonScanner().push(head, isWhole)) {
    if (fault) firstFault ??= `line ${line}: ${fault}`;
    else sample.push(...recordsIn(value).slice(0, SAMPLE_ROWS));
    if (sample.length >= SAMPLE_ROWS) break;
  }
  if (sample.length === 0) throw new InputError(firstFault ?? 'line 1: the JSON that starts here is cut off');
  const paths = new Map<string, string[]>();
  for (const record of sample) collectPaths(record, [], paths);
  const scanner = new JsonScanner();
  return {
    columns: [...paths.keys()],
    sample,
    hasDecimalPoints: true,
    scanner,
    *rows(piece, isLast) {
      for (const { line, value, fault } of scanner.push(piece, isLast)) {
        for (const data of fault ? [new InputError(fault)] : recordsIn(value)) yield { line, data };
      }
    },
    check(record) {
      if (record instanceof InputError) throw record;
    },
    cellReader(column) {
      const path = paths.get(column) ?? [];
      return (record) => valueAt(record, path);
    },
  };
}
