import { unique } from '../../base/collections';
import { InputError, orNull } from '../../base/input-error';
import { isBlank } from '../numbers';
import { quoted, wordsOf } from '../text';
import { Clock } from './clock';
import {
  COLUMN_ROLES,
  columnsFor,
  type LogLayout,
  type LogMapping,
  listColumns,
  MappingError,
  namedColumn,
  parentOf,
  type Role,
} from './columns';
import { countReader } from './counts';
import { parseWrittenDate } from './dates';
import type { LogRows } from './log-rows';
import { rowKindOf } from './row-kind';
import { asText, cellsOf } from './sample';
import { timeReader } from './time-reader';
import { tokenReader } from './token-buckets';

export type RowReader<Data> = ReturnType<typeof rowReader<Data>>;

const HIT = /^(true|t|yes|hit|1|semantic hit)$/i;

/** By chance, input and output would both climb this long in one log of many thousands. */
const CONVINCING_ROWS = 8;

const isNamedRunning = (column: string): boolean =>
  /\b(cumulative|running)\b/.test(wordsOf(column)) || /\b(total|session)\b/.test(wordsOf(parentOf(column)));

/** Refuses counts that are named as running totals, and doubts those that only climb like them. */
function runningTotalDoubt<Data>(log: LogRows<Data>, { input = '', output = '' }: LogMapping): string | null {
  const [inputs = [], outputs = []] = [input, output].map((column) => {
    const read = countReader(log, [column]);
    return log.sample.flatMap((data) => orNull(() => read(data)) ?? []);
  });
  const climbs = (counts: number[]) =>
    counts.every((count, i) => count >= (counts[i - 1] ?? 0)) && new Set(counts).size > Math.max(1, counts.length / 3);
  if (!climbs(inputs) || !climbs(outputs)) return null;
  const finding = `${quoted(output)} climbs from row to row, as a running total does`;
  if (isNamedRunning(output)) throw new InputError(`${finding}. Each row needs its own tokens`);
  return outputs.length >= CONVINCING_ROWS ? `${finding}. If it is one, the figures are far too high.` : null;
}

/** Settles which column is which: the user's word, else the names, else a column that holds dates. */
function layoutOf<Data>(log: LogRows<Data>, asked: LogMapping, runningTotal: string | undefined): LogLayout {
  const { columns } = log;
  const cellsIn = (column: string) => cellsOf(log, log.cellReader(column));
  const dated = columns.filter((column) => parseWrittenDate(cellsIn(column)[0] ?? ''));
  const times = columnsFor('time', columns);
  const ids = columnsFor('id', columns).filter((column) => !dated.includes(column));
  const own = ownColumns(columns, runningTotal);
  const mapping: LogMapping = {
    // A column of dates beats one that is merely called "time", which may be a latency.
    time: times.find((column) => dated.includes(column)) ?? times[0] ?? dated[0],
    input: columnsFor('input', own)[0],
    output: columnsFor('output', own)[0],
    cached: columnsFor('cached', own)[0],
    // A total that has not moved marks a repeated line. Plain numbers as ids may be those of users or of rows.
    id: runningTotal ?? ids.find((column) => cellsIn(column).some((id) => /[a-z]/i.test(id))),
    cacheHit: columnsFor('cacheHit', columns).find((column) => !cellsIn(column).some((cell) => Number(cell) > 1)),
    requests: columnsFor('requests', columns)[0],
    rows: asked.rows,
    timeUnit: asked.timeUnit,
    dateOrder: asked.dateOrder,
  };
  const layout = { columns, mapping };
  for (const role of COLUMN_ROLES) {
    const name = asked[role];
    if (name !== undefined) mapping[role] = name && namedColumn(role, name, layout);
  }
  for (const role of ['input', 'output'] as const) {
    if (!mapping[role])
      throw new MappingError(`no column is named as the ${role} tokens. ${listColumns(columns)}`, role, layout);
  }
  if (mapping.input === mapping.output) {
    throw new MappingError(`${quoted(mapping.input ?? '')} cannot be both the input and the output`, 'output', layout);
  }
  return layout;
}

/** Without the running totals, which stand together in one object. */
const ownColumns = (columns: string[], runningTotal: string | undefined): string[] =>
  runningTotal ? columns.filter((column) => !column.startsWith(`${parentOf(runningTotal)}.`)) : columns;

/** Reads the parts of one row. In a file with no times, there is no `clock` and every time is 0. */
export function rowReader<Data>(log: LogRows<Data>, asked: LogMapping) {
  const outputs = columnsFor('output', log.columns);
  const runningTotal = outputs.length > 1 ? outputs.find((name) => parentOf(name) && isNamedRunning(name)) : undefined;
  const layout = layoutOf(log, asked, runningTotal);
  const time = timeReader(log, layout);
  const [clock, trialClock] = [time && new Clock(time), time && new Clock(time)];
  const timesMs = unique(log.sample.flatMap((data) => orNull(() => trialClock?.read(time?.cell(data), 0)) ?? []));
  const kind = rowKindOf(log, layout, timesMs);
  layout.mapping.rows = kind;
  layout.mapping[kind === 'requests' ? 'requests' : 'id'] = undefined;
  const { id, cacheHit, requests } = layout.mapping;
  const readerOf = (column: string | undefined) => (column ? log.cellReader(column) : () => undefined);
  const named = (role: Role) => readerOf(columnsFor(role, log.columns)[0]);
  const [readId, readHit, readSpend, readEnd] = [readerOf(id), readerOf(cacheHit), named('spend'), named('end')];
  return {
    layout,
    kind,
    requests: countReader(log, requests && kind === 'totals' ? [requests] : []),
    tokens: tokenReader({ ...log, columns: ownColumns(log.columns, runningTotal) }, layout.mapping),
    /** What the lines of one reply share; empty if the row has nothing. */
    replyId(data: Data) {
      const written = asText(readId(data));
      return written && !isBlank(written) ? written : '';
    },
    /** A gateway answered from its own cache. The same flag beside paid, cached tokens marks a prefix hit. */
    isReplayed: (data: Data, cachedTokens: number | null) =>
      Boolean(cacheHit) &&
      HIT.test(String(readHit(data)).trim()) &&
      (!cachedTokens || Number.parseFloat(asText(readSpend(data))) === 0),
    blockIds: named('blocks'),
    clock,
    timeMs: (data: Data, line: number) => clock?.read(time?.cell(data), line) ?? 0,
    endMs: (data: Data, line: number) => orNull(() => clock?.read(readEnd(data), line)) ?? null,
    doubt: runningTotalDoubt(log, layout.mapping),
  };
}
