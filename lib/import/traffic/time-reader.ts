import type { DecimalMark } from '../../base/figure';
import { orNull } from '../../base/input-error';
import { decimalMarkOf, isFigure, parseQuantity } from '../numbers';
import { quoted } from '../text';
import { epochUnitOf, type LogTimeUnit } from './clock';
import { type LogLayout, leafWords, MappingError, statedTimeUnit } from './columns';
import { parseWrittenDate } from './dates';
import type { LogRows } from './log-rows';
import { asText, cellsOf } from './sample';

/** Where a log keeps its times, and how it writes them. */
export interface TimeReader<Data> {
  cell(data: Data): unknown;
  unit: LogTimeUnit | null;
  mark: DecimalMark | null;
  /** Why the column may hold something else. */
  doubt?: string;
}

const figureIn = (cell: string, mark: DecimalMark | null): number =>
  orNull(() => parseQuantity(cell, mark))?.value ?? 0;
const isEpoch = (cell: string): boolean => epochUnitOf(figureIn(cell, null)) !== undefined;

export function timeReader<Data>(log: LogRows<Data>, layout: LogLayout): TimeReader<Data> | null {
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
  // A bare "time" that goes up and down is either a latency or a shuffled log.
  const figures =
    needsUnit && /^time\b(?! stamp)/.test(leafWords(column)) ? numbers.map((cell) => figureIn(cell, mark)) : [];
  const falls = figures.filter((figure, i) => figure < (figures[i - 1] ?? figure)).length;
  const doubt = `${quoted(column)} was read as when each request came. If it is how long each took, the volume is wrong.`;
  return { cell: read, unit, mark, ...(falls > figures.length / 4 && { doubt }) };
}
