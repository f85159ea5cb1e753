import { InputError } from '../../input-error';
import { type DecimalMark, decimalMarkOf, isFigure, parseQuantity } from '../numbers';
import { quoted } from '../text';
import { epochUnitOf, type LogTimeUnit } from './clock';
import {
  columnsFor,
  type LogLayout,
  type LogMapping,
  leafWords,
  listColumns,
  MappingError,
  namedColumn,
  type Role,
  statedTimeUnit,
} from './columns';
import { parseWrittenDate } from './dates';
import { MAX_TOKENS } from './lengths';
import type { LogRows } from './log-rows';

/** Reads the parts of a request from one row of a log. */
export interface RequestReader<Data> {
  layout: LogLayout;
  inputTokens(data: Data): number | null;
  outputTokens(data: Data): number | null;
  cachedTokens(data: Data): number | null;
  blockIds(data: Data): unknown;
  time: { cell(data: Data): unknown; unit: LogTimeUnit | null; mark: DecimalMark | null; doubt?: string } | null;
}

const asText = (cell: unknown): string => (typeof cell === 'string' || typeof cell === 'number' ? String(cell) : '');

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

const cellsOf = <Data>(log: LogRows<Data>, read: (data: Data) => unknown): string[] =>
  log.sample.map((data) => asText(read(data)).trim()).filter(Boolean);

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

/** For looks at the sample. A faulty cell is reported when its row is read. */
function orNull<Value>(read: () => Value): Value | null {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return null;
    throw error;
  }
}

const figureIn = (cell: string, mark: DecimalMark | null): number =>
  orNull(() => parseQuantity(cell, mark))?.value ?? 0;
const isEpoch = (cell: string): boolean => epochUnitOf(figureIn(cell, null)) !== undefined;

function timeReader<Data>(log: LogRows<Data>, layout: LogLayout): RequestReader<Data>['time'] {
  const { time: column, timeUnit } = layout.mapping;
  if (!column) return null;
  const read = log.cellReader(column);
  const cells = cellsOf(log, read);
  const mark = decimalMarkOf([cells]) ?? (log.hasDecimalPoints ? '.' : null);
  // Spreadsheets often keep the date and the time of day apart.
  const readTimeOfDay = log.columns.map(log.cellReader).find((each) => /^\d\d?:\d\d/.test(cellsOf(log, each)[0] ?? ''));
  if (readTimeOfDay && cells.every((cell) => !cell.includes(':')) && parseWrittenDate(cells[0] ?? '')) {
    return { cell: (data) => `${asText(read(data))} ${asText(readTimeOfDay(data))}`, unit: null, mark };
  }
  // A unit is needed only for bare numbers that do not count from 1970.
  const numbers = cells.filter((cell) => isFigure(cell) && /\d$/.test(cell) && !parseWrittenDate(cell));
  const needsUnit = numbers.length > cells.length / 2 && numbers.filter(isEpoch).length <= numbers.length / 2;
  const unit = timeUnit ?? (needsUnit ? statedTimeUnit(column, log.columns) : null);
  if (needsUnit && !unit) {
    const example = quoted(numbers.at(-1) ?? '');
    throw new MappingError(
      `${quoted(column)} holds numbers such as ${example}, which could be seconds, milliseconds or days`,
      'timeUnit',
      layout,
    );
  }
  const figures =
    needsUnit && /^time\b(?! stamp)/.test(leafWords(column)) ? numbers.map((cell) => figureIn(cell, mark)) : [];
  const falls = figures.filter((figure, i) => figure < (figures[i - 1] ?? figure)).length;
  const doubt = `${quoted(column)} was read as when each request came. If it is how long each took, the volume is wrong.`;
  return { cell: read, unit, mark, ...(falls > figures.length / 4 && { doubt }) };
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
