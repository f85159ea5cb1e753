import { type DecimalMark, type Figure, figureOf, marksFor, numberOf } from '../base/figure';
import { InputError } from '../base/input-error';
import { quoted, withoutMarkup, wordsOf } from './text';

export interface Quantity {
  value: number;
  /** What followed the figure, in lower case, such as `ms`. */
  unit: string;
}

const MAX_CELL_LENGTH = 64;
const BLANK = /^(|[-–—?]|n\/?a|#n\/a|nan|null|none|not set|unknown|[-+]?inf(inity)?)$/i;
const ROUGHLY_OR_MARGIN = /^[~≈]| ?± ?[\d.,]+%?| ?\([-+]?[\d.,]+ ?[%x×]\)$/g;
/** 1,234 and 1.234: a thousand and more to some, one and a bit to others. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;

export const isBlank = (cell: string): boolean => BLANK.test(cell.trim());

const figureIn = (cell: string): Figure | null =>
  cell.length > MAX_CELL_LENGTH ? null : figureOf(withoutMarkup(cell.normalize('NFKC')).replace(ROUGHLY_OR_MARGIN, ''));

export const isFigure = (cell: string): boolean => figureIn(cell) !== null;

/** Beside 650, 1,850 is nearer as thousands than as a decimal. Beside 12 it is not. */
function evidentThousands(figures: readonly Figure[]): string[] {
  const column = figures.flatMap(({ digits, power }) => (power === 0 ? digits : []));
  const largestPlain = column.reduce((most, digits) => (/^\d{2,3}$/.test(digits) ? Math.max(most, +digits) : most), 0);
  return column.filter(
    (digits) => AMBIGUOUS.test(digits) && largestPlain > Number(digits.replace(',', '.')) * Math.sqrt(1000),
  );
}

/** The decimal mark that a table's own figures give away, or null if they do not, or disagree. */
export function decimalMarkOf(columns: readonly (readonly string[])[]): DecimalMark | null {
  const figures = columns.map((column) => column.flatMap((cell) => figureIn(cell) ?? []));
  const certain = figures
    .flat()
    .map(marksFor)
    .flatMap((marks) => (marks.length === 1 ? marks : []));
  const implied = figures.flatMap(evidentThousands).map((digits): DecimalMark => (digits.includes(',') ? '.' : ','));
  const [mark = null, other] = new Set(certain.length > 0 ? certain : implied);
  return other ? null : mark;
}

/** For a whole number, whose own mark can only group thousands, unless it is scaled as in 1.234M. */
export const markBesideThousands = (cell: string): DecimalMark =>
  cell.includes('.') && !figureIn(cell)?.power ? ',' : '.';

/** The figure in a cell. Null for a blank; anything else that is not one number is an error. */
export function parseQuantity(cell: string, mark: DecimalMark | null): Quantity | null {
  if (isBlank(cell)) return null;
  const figure = figureIn(cell);
  const value = figure ? numberOf(figure, mark ?? '.') : Number.NaN;
  if (!figure || !Number.isFinite(value)) throw new InputError(`${quoted(cell)} is not a number`);
  if (!mark && AMBIGUOUS.test(figure.digits)) {
    const [whole, decimal] = [figure.digits.replace(/[.,]/, ''), figure.digits.replace(',', '.')];
    throw new InputError(
      `${quoted(cell)} could be ${whole} or ${Number(decimal)}. Write it as ${whole} or ${decimal}0`,
    );
  }
  return { value, unit: figure.unit };
}

export const MS_PER_TIME_UNIT = { s: 1000, ms: 1, us: 1e-3, ns: 1e-6 };
export type TimeUnit = keyof typeof MS_PER_TIME_UNIT;

const TIME_UNIT_WORDS: [TimeUnit, RegExp][] = [
  ['ms', /\b(ms|msecs?|millis|milliseconds?)\b/],
  ['us', /(\b(us|usecs?|micros|microseconds?)|μs)\b/],
  ['ns', /\b(ns|nanos?|nanoseconds?)\b/],
  ['s', /\b(s|secs?|seconds?)\b/],
];

export const timeUnitIn = (words: string): TimeUnit | null =>
  TIME_UNIT_WORDS.find(([, pattern]) => pattern.test(words))?.[0] ?? null;

export function toMs(value: number | null, unitWords: string): number | null {
  if (value === null) return null;
  const unit = timeUnitIn(wordsOf(unitWords));
  if (!unit) throw new InputError(`a time has the unit ${quoted(unitWords)}; expected s, ms, us or ns`);
  return value * MS_PER_TIME_UNIT[unit];
}

export const ratio = (amount: number | null, per: number | null): number | null =>
  amount !== null && per ? amount / per : null;
