import { InputError } from '../../base/input-error';
import { isBlank } from '../numbers';
import { quoted } from '../text';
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
import { parseWrittenDate } from './dates';
import type { LogRows } from './log-rows';
import { runningTotalDoubt, runningTotalIn } from './running-totals';
import { asText, cellsOf } from './sample';
import { type TimeReader, timeReader } from './time-reader';
import { type TokenReader, tokenReader } from './token-buckets';

/** Reads the parts of a request from one row of a log. */
export interface RequestReader<Data> {
  layout: LogLayout;
  tokens: TokenReader<Data>;
  /** What the lines of one reply share; empty if the row has nothing. */
  replyId(data: Data): string;
  /** A gateway answered from its own cache, so no model did the work. */
  isReplayed(data: Data, cachedTokens: number | null): boolean;
  blockIds(data: Data): unknown;
  time: TimeReader<Data> | null;
  doubt: string | null;
}

const HIT = /^(true|t|yes|hit|1|semantic hit)$/i;

/** Settles which column is which: the user's word, else the names, else a column that holds dates. */
function layoutOf<Data>(log: LogRows<Data>, asked: LogMapping, runningTotal: string | undefined): LogLayout {
  const { columns } = log;
  const cellsIn = (column: string) => cellsOf(log, log.cellReader(column));
  const dated = columns.filter((column) => parseWrittenDate(cellsIn(column)[0] ?? ''));
  const times = columnsFor('time', columns);
  const own = ownColumns(columns, runningTotal);
  const mapping: LogMapping = {
    // A column of dates beats one that is merely called "time", which may be a latency.
    time: times.find((column) => dated.includes(column)) ?? times[0] ?? dated[0],
    input: columnsFor('input', own)[0],
    output: columnsFor('output', own)[0],
    cached: columnsFor('cached', own)[0],
    // A total that has not moved marks a repeated line. Plain numbers as ids may be those of users or of rows.
    id: runningTotal ?? columnsFor('id', columns).find((column) => cellsIn(column).some((id) => /[a-z]/i.test(id))),
    cacheHit: columnsFor('cacheHit', columns).find((column) => !cellsIn(column).some((cell) => Number(cell) > 1)),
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

function refuseTotals<Data>(log: LogRows<Data>): void {
  const [totals] = columnsFor('requestCount', log.columns);
  if (totals && cellsOf(log, log.cellReader(totals)).some((cell) => Number(cell) > 1)) {
    throw new InputError(
      `the column ${quoted(totals)} shows that a row sums several requests. A log needs a row for each`,
    );
  }
}

export function requestReader<Data>(log: LogRows<Data>, asked: LogMapping): RequestReader<Data> {
  const runningTotal = runningTotalIn(log);
  const layout = layoutOf(log, asked, runningTotal);
  refuseTotals(log);
  const { input = '', output = '', id, cacheHit } = layout.mapping;
  const readerOf = (column: string | undefined) => (column ? log.cellReader(column) : () => undefined);
  const named = (role: Role) => readerOf(columnsFor(role, log.columns)[0]);
  const [readId, readHit, readSpend] = [readerOf(id), readerOf(cacheHit), named('spend')];
  return {
    layout,
    tokens: tokenReader({ ...log, columns: ownColumns(log.columns, runningTotal) }, layout.mapping),
    replyId(data) {
      const written = asText(readId(data));
      return written && !isBlank(written) ? written : '';
    },
    // The same flag may mark a hit in the model's prefix cache: then there are cached tokens, and they are paid for.
    isReplayed: (data, cachedTokens) =>
      Boolean(cacheHit) &&
      HIT.test(String(readHit(data)).trim()) &&
      (!cachedTokens || Number.parseFloat(asText(readSpend(data))) === 0),
    blockIds: named('blocks'),
    time: timeReader(log, layout),
    doubt: runningTotalDoubt(log, input, output),
  };
}
