import { orNull } from '../../base/input-error';
import { decimalMarkOf, isFigure, parseQuantity } from '../numbers';
import { quoted } from '../text';
import { type ClockSettings, epochUnitOf, evidentOrder } from './clock';
import { type LogLayout, leafWords, MappingError, statedTimeUnit } from './columns';
import { parseWrittenDate } from './dates';
import type { LogRows } from './log-rows';
import { asText, cellsOf } from './sample';

/** Where a log keeps its times, and how it writes them. */
export interface TimeReader<Data> extends ClockSettings {
  cell(data: Data): unknown;
}

const isEpoch = (cell: string): boolean =>
  epochUnitOf(orNull(() => parseQuantity(cell, null))?.value ?? 0) !== undefined;

export function timeReader<Data>(log: LogRows<Data>, layout: LogLayout): TimeReader<Data> | null {
  const { time: column, timeUnit } = layout.mapping;
  if (!column) return null;
  const read = log.cellReader(column);
  const cells = cellsOf(log, read);
  const mark = decimalMarkOf([cells]) ?? (log.hasDecimalPoints ? '.' : null);
  const openDates = cells.flatMap((cell) => parseWrittenDate(cell) ?? []).filter(({ order }) => !order);
  const dateOrder = layout.mapping.dateOrder ?? openDates.map(evidentOrder).find(Boolean);
  // Spreadsheets often keep the date and the time of day apart.
  const readTimeOfDay = log.columns.map(log.cellReader).find((each) => /^\d\d?:\d\d/.test(cellsOf(log, each)[0] ?? ''));
  if (readTimeOfDay && cells.every((cell) => !cell.includes(':')) && parseWrittenDate(cells[0] ?? '')) {
    return { cell: (data) => `${asText(read(data))} ${asText(readTimeOfDay(data))}`, unit: null, mark, dateOrder };
  }
  // A unit is needed only for bare numbers that do not count from 1970.
  const numbers = cells.filter((cell) => isFigure(cell) && /\d$/.test(cell) && !parseWrittenDate(cell));
  const needsUnit = numbers.length > cells.length / 2 && numbers.filter(isEpoch).length <= numbers.length / 2;
  // A bare "time" that goes up and down may be how long each request took.
  const falls = numbers.filter((cell, i) => Number.parseFloat(cell) < Number.parseFloat(numbers[i - 1] ?? ''));
  const mayBeLatency = /^time\b(?! stamp)/.test(leafWords(column)) && falls.length > numbers.length / 4;
  const unit = timeUnit ?? (needsUnit && !mayBeLatency ? statedTimeUnit(column, log.columns) : null);
  if (needsUnit && !unit) {
    const example = quoted(numbers.at(-1) ?? '');
    const doubt = mayBeLatency ? 'may be a latency' : 'could be seconds, milliseconds or days';
    throw new MappingError(`${quoted(column)} holds numbers such as ${example}, which ${doubt}`, 'timeUnit', layout);
  }
  return { cell: read, unit, mark, dateOrder };
}
