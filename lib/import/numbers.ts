import { InputError } from '../base/input-error';
import { quoted, withoutMarkup, wordsOf } from './text';

export type DecimalMark = '.' | ',';

export interface Quantity {
  value: number;
  /** What followed the figure, in lower case, such as `ms`. */
  unit: string;
}

const MAX_CELL_LENGTH = 64;
const BLANK = /^(|[-–—?]|n\/?a|#n\/a|nan|null|none|not set|unknown|[-+]?inf(inity)?)$/i;
const MARGIN_OR_CHANGE = / ?± ?[\d.,]+%?| ?\([-+]?[\d.,]+ ?[%x×]\)$/g;
const FIGURE = /^(?:[~≈] ?)?([-+]?)([\d.,]*\d\.?)(e[-+]?\d+)? ?([a-zμ%][a-zμ/. ]*)?$/;
/** 1,234 and 1.234: a thousand and more to some, one and a bit to others. */
const AMBIGUOUS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const WRITTEN_WITH = {
  '.': /^(\d*|[1-9]\d{0,2}(,\d{2,3})*,\d{3})(\.\d*)?$/,
  ',': /^(\d*|[1-9]\d{0,2}(\.\d{3})+)(,\d+)?$/,
};

export const isBlank = (cell: string): boolean => BLANK.test(cell.trim());

function partsOf(cell: string) {
  if (cell.length > MAX_CELL_LENGTH) return null;
  const plain = withoutMarkup(cell.normalize('NFKC'))
    .toLowerCase()
    .replace('−', '-')
    .replace(MARGIN_OR_CHANGE, '')
    .replace(/(?<=\d)[ '’_](?=\d{3}(?!\d))/g, '');
  const [, sign = '', digits, exponent = '', unit = ''] = FIGURE.exec(plain) ?? [];
  return digits === undefined ? null : { sign, digits, exponent, unit };
}

/** The decimal marks under which these digits are a number. */
const marksFor = (digits: string): DecimalMark[] =>
  (['.', ','] as const).filter((mark) => WRITTEN_WITH[mark].test(digits));

export const isFigure = (cell: string): boolean => partsOf(cell) !== null;

/** Beside 650, 1,850 is nearer as thousands than as a decimal. Beside 12 it is not. */
function evidentThousands(column: readonly string[]): string[] {
  const largestPlain = column.reduce((most, digits) => (/^\d{2,3}$/.test(digits) ? Math.max(most, +digits) : most), 0);
  return column.filter(
    (digits) => AMBIGUOUS.test(digits) && largestPlain > Number(digits.replace(',', '.')) * Math.sqrt(1000),
  );
}

/** The decimal mark that a table's own figures give away, or null if they do not, or disagree. */
export function decimalMarkOf(columns: readonly (readonly string[])[]): DecimalMark | null {
  const figures = columns.map((column) => column.flatMap((cell) => partsOf(cell)?.digits ?? []));
  const certain = figures
    .flat()
    .map(marksFor)
    .flatMap((marks) => (marks.length === 1 ? marks : []));
  const implied = figures.flatMap(evidentThousands).map((digits): DecimalMark => (digits.includes(',') ? '.' : ','));
  const [mark = null, other] = new Set(certain.length > 0 ? certain : implied);
  return other ? null : mark;
}

/** For a whole number, whose own mark can only group thousands. */
export const markBesideThousands = (cell: string): DecimalMark => (cell.includes('.') ? ',' : '.');

/** A figure as people write it. Null for a blank; anything else that is not one number is an error. */
export function parseQuantity(cell: string, mark: DecimalMark | null): Quantity | null {
  if (isBlank(cell)) return null;
  const parts = partsOf(cell);
  const marks = parts ? marksFor(parts.digits) : [];
  if (!parts || marks.length === 0) throw new InputError(`${quoted(cell)} is not a number`);
  const { sign, digits, exponent, unit } = parts;
  if (!mark && AMBIGUOUS.test(digits)) {
    const [whole, decimal] = [digits.replace(/[.,]/, ''), digits.replace(',', '.')];
    throw new InputError(
      `${quoted(cell)} could be ${whole} or ${Number(decimal)}. Write it as ${whole} or ${decimal}0`,
    );
  }
  const isComma = (marks.length === 1 ? marks[0] : mark) === ',';
  const bare = isComma ? digits.replaceAll('.', '').replace(',', '.') : digits.replaceAll(',', '');
  const value = Number(sign + bare + exponent);
  if (!Number.isFinite(value)) throw new InputError(`${quoted(cell)} is too large`);
  return /^k\b/.test(unit) ? { value: value * 1000, unit: unit.slice(1).trim() } : { value, unit };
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
