import type { DecimalMark } from '../../base/figure';
import { InputError } from '../../base/input-error';
import { MS_PER_DAY } from '../../base/units';
import { isFigure, MS_PER_TIME_UNIT, parseQuantity, type TimeUnit, timeUnitIn } from '../numbers';
import { quoted } from '../text';
import { type DateOrder, parseWrittenDate, timeOf, type WrittenDate } from './dates';

/** `days` is how a spreadsheet stores dates. */
export const LOG_TIME_UNITS = ['s', 'ms', 'us', 'ns', 'days'] as const;
export type LogTimeUnit = (typeof LOG_TIME_UNITS)[number];

const MS_PER_UNIT: Record<LogTimeUnit, number> = { ...MS_PER_TIME_UNIT, days: MS_PER_DAY };
const EPOCH_MS = { from: Date.UTC(2015, 0), to: Date.UTC(2100, 0) };
const isEpochMs = (timeMs: number): boolean => timeMs >= EPOCH_MS.from && timeMs < EPOCH_MS.to;

/** The unit in which a number is a time of our era, counted from 1970. At most one fits. */
export const epochUnitOf = (value: number): TimeUnit | undefined =>
  (['s', 'ms', 'us', 'ns'] as const).find((unit) => isEpochMs(value * MS_PER_UNIT[unit]));

export interface ClockSettings {
  /** Null where the times are written dates, or count from 1970 in a unit that their size tells. */
  unit: LogTimeUnit | null;
  mark: DecimalMark | null;
  dateOrder: DateOrder | undefined;
}

/** The order of day and month, if a date such as 13/02/2026 gives it away. */
export const evidentOrder = ({ first, second }: WrittenDate): DateOrder | undefined =>
  first > 12 === second > 12 ? undefined : first > 12 ? 'day-first' : 'month-first';

/** Turns a log's time cells into milliseconds. A time with no zone is UTC. */
export class Clock {
  private order: DateOrder | undefined;
  private firstUnsure: { date: WrittenDate; text: string; line: number } | undefined;
  private hasSeveralUnsureDays = false;

  constructor(private readonly settings: ClockSettings) {
    this.order = settings.dateOrder;
  }

  /** A date whose order the whole log left open, if that changes the result. */
  get unsureDate(): string | null {
    const unsure = !this.order && this.hasSeveralUnsureDays && this.firstUnsure;
    return unsure ? `line ${unsure.line}: ${quoted(unsure.text)}` : null;
  }

  read(cell: unknown, line: number): number {
    if (cell === undefined || cell === null || cell === '') throw new InputError('it has no time');
    const timeMs =
      typeof cell === 'number'
        ? (this.fromNumber(cell) ?? this.fromText(String(cell), line))
        : typeof cell === 'string'
          ? this.fromText(cell, line)
          : null;
    if (timeMs === null || !(Math.abs(timeMs) < EPOCH_MS.to)) {
      throw new InputError(`${quoted(typeof cell === 'string' ? cell : JSON.stringify(cell))} is not a date and time`);
    }
    return timeMs;
  }

  private fromNumber(value: number, unit = this.settings.unit ?? epochUnitOf(value)): number | null {
    return unit ? value * MS_PER_UNIT[unit] : value === 0 ? 0 : null;
  }

  private fromText(text: string, line: number): number | null {
    const isPlain = /^\d+$/.test(text) || (this.settings.mark === '.' && /^\d+\.\d+$/.test(text));
    const plainMs = isPlain ? this.fromNumber(Number(text)) : null;
    if (plainMs !== null) return plainMs;
    const date = parseWrittenDate(text);
    if (date) return timeOf(date, date.order ?? this.orderOf(date, text, line));
    const quantity = isFigure(text) ? parseQuantity(text, this.settings.mark) : null;
    if (!quantity?.unit) return quantity && this.fromNumber(quantity.value);
    const unit = timeUnitIn(quantity.unit);
    return unit && this.fromNumber(quantity.value, unit);
  }

  /** Open dates are taken as month first, which a later date may confirm. */
  private orderOf(date: WrittenDate, text: string, line: number): DateOrder {
    if (evidentOrder(date) === 'month-first') this.order ??= 'month-first';
    if (this.order) return this.order;
    this.firstUnsure ??= { date, text, line };
    const { year, first, second } = this.firstUnsure.date;
    this.hasSeveralUnsureDays ||= date.year !== year || date.first !== first || date.second !== second;
    return evidentOrder(date) ?? 'month-first';
  }
}
