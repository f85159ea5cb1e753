import { InputError } from '../../base/input-error';
import { type DecimalMark, decimalMarkOf, parseQuantity } from '../numbers';
import { quoted } from '../text';
import {
  columnsFor,
  type LogLayout,
  type LogMapping,
  leafWords,
  listColumns,
  MappingError,
  namedColumn,
  type Role,
} from './columns';
import { parseWrittenDate } from './dates';
import { MAX_TOKENS } from './lengths';
import type { LogRows } from './log-rows';
import { asText, cellsOf, orNull } from './sample';
import { type TimeReader, timeReader } from './time-reader';

/** Reads the parts of a request from one row of a log. */
export interface RequestReader<Data> {
  layout: LogLayout;
  inputTokens(data: Data): number | null;
  outputTokens(data: Data): number | null;
  cachedTokens(data: Data): number | null;
  blockIds(data: Data): unknown;
  time: TimeReader<Data> | null;
}

function parseTokens(cell: unknown, mark: DecimalMark | null): number | null {
  if (cell === undefined || cell === null) return null;
  let count = cell;
  if (typeof cell === 'string' && /^\d{1,8}$/.test(cell)) count = Number(cell);
  else if (typeof cell === 'string') {
    // Tokens are whole, so unless the log has decimals, the mark in 1.234 or 1,234 groups thousands.
    const quantity = parseQuantity(cell, mark ?? (cell.includes('.') ? ',' : '.'));
    if (!quantity) return null;
    if (/^(tok(en)?s?)?$/.test(quantity.unit)) count = quantity.value;
  }
  if (typeof count === 'number' && count >= 0 && count <= MAX_TOKENS) return count;
  throw new InputError(`${quoted(asText(cell) || JSON.stringify(cell))} is not a number of tokens`);
}

/** Settles which column is which: the user's word, else the names, else a column that holds dates. */
function layoutOf<Data>(log: LogRows<Data>, asked: LogMapping): LogLayout {
  const { columns } = log;
  const dated = columns.filter((column) => parseWrittenDate(cellsOf(log, log.cellReader(column))[0] ?? ''));
  const times = columnsFor('time', columns);
  const mapping: LogMapping = {
    // A column of dates beats one that is merely called "time", which may be a latency.
    time: times.find((column) => dated.includes(column)) ?? times[0] ?? dated[0],
    input: columnsFor('input', columns)[0],
    output: columnsFor('output', columns)[0],
    cached: columnsFor('cached', columns)[0],
    timeUnit: asked.timeUnit,
    dateOrder: asked.dateOrder,
  };
  const layout = { columns, mapping };
  for (const role of ['time', 'input', 'output', 'cached'] as const) {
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

function refuseTotals<Data>(log: LogRows<Data>): void {
  const totals = log.columns.find((column) =>
    /^(((num|n|total|number of) )?((model|api) )?(requests|calls|invocations)|(request|call) count)$/.test(
      leafWords(column),
    ),
  );
  if (totals && cellsOf(log, log.cellReader(totals)).some((cell) => Number(cell) > 1)) {
    throw new InputError(
      `the column ${quoted(totals)} shows that a row sums several requests. A log needs a row for each`,
    );
  }
}

/** One log can mix APIs that name a count differently, so a known name brings the other known names with it. */
function tokenReader<Data>(log: LogRows<Data>, role: Role, chosen: string | undefined): (data: Data) => number | null {
  const known = columnsFor(role, log.columns);
  const readers = (chosen === known[0] ? known : chosen ? [chosen] : []).map(log.cellReader);
  const cells = readers.flatMap((read) => cellsOf(log, read));
  const mark = cells.every((cell) => cell.endsWith('.000')) ? '.' : decimalMarkOf([cells]);
  return (data) => {
    for (const read of readers) {
      const cell = read(data);
      if (cell !== undefined && cell !== null && cell !== '') return parseTokens(cell, mark);
    }
    return null;
  };
}

export function requestReader<Data>(log: LogRows<Data>, asked: LogMapping): RequestReader<Data> {
  const layout = layoutOf(log, asked);
  refuseTotals(log);
  const { input, output, cached } = layout.mapping;
  const [written] = columnsFor('cacheWritten', log.columns);
  const [blocks] = columnsFor('blocks', log.columns);
  const namedInput = tokenReader(log, 'input', input);
  const cachedTokens = tokenReader(log, 'cached', cached);
  const writtenTokens = tokenReader(log, 'cacheWritten', written);
  const namedOutput = tokenReader(log, 'output', output);
  const thoughtTokens = tokenReader(log, 'thoughts', columnsFor('thoughts', log.columns)[0]);
  const hasThoughtsApart = leafWords(output ?? '') === 'candidates token count';
  const exceedsInput = (data: Data) => orNull(() => (cachedTokens(data) ?? 0) > (namedInput(data) ?? Infinity));
  // In Anthropic's and Bedrock's usage, the input leaves out what was read from the cache or written to it.
  const isCacheApart =
    /^input token(s| count)$/.test(leafWords(input ?? '')) && (written !== undefined || log.sample.some(exceedsInput));
  return {
    layout,
    inputTokens(data) {
      const tokens = namedInput(data);
      return isCacheApart && tokens !== null ? tokens + (cachedTokens(data) ?? 0) + (writtenTokens(data) ?? 0) : tokens;
    },
    outputTokens: (data) =>
      hasThoughtsApart ? (namedOutput(data) ?? 0) + (thoughtTokens(data) ?? 0) : namedOutput(data),
    cachedTokens,
    blockIds: blocks ? log.cellReader(blocks) : () => undefined,
    time: timeReader(log, layout),
  };
}
