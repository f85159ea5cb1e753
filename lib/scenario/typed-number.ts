import { formatCompact } from '../base/format';
import { toDigits } from '../base/statistics';
import type { Limit } from './limits';

const EXPONENTS: Record<string, number> = {
  '': 0,
  k: 3,
  thousand: 3,
  m: 6,
  million: 6,
  b: 9,
  bn: 9,
  billion: 9,
  t: 12,
  trillion: 12,
};

/** Plain digits and a point. A comma groups thousands only where exactly three digits follow each one. */
function withoutSeparators(digits: string): string {
  if (/^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$|^[1-9]\d?(,\d{2})+,\d{3}(\.\d*)?$/.test(digits))
    return digits.replaceAll(',', '');
  if (/^[1-9]\d{0,2}((\.\d{3})+,\d*|(\.\d{3}){2,})$/.test(digits)) return digits.replaceAll('.', '').replace(',', '.');
  return digits.replace(',', '.');
}

/** A number as people type it: 3B, 1.5k, $5.01, 1,850, 2,5 or 1e9. Null for anything else. */
export function parseTypedNumber(text: string): number | null {
  const bare = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/(?<=\d)[ '’_](?=\d{3}(?!\d))/g, '')
    .replace('−', '-');
  const match = /^\s*([+-]?)\$?\s*([\d.,]+)(?:e([+-]?\d{1,3}))?\s*([a-z]*)\s*$/.exec(bare);
  if (!match) return null;
  const [, sign = '', digits = '', exponent = '0', suffix = ''] = match;
  if (!Object.hasOwn(EXPONENTS, suffix)) return null;
  // Moving the exponent keeps 1.1k at exactly 1100, which multiplying would not.
  const value = Number(`${sign}${withoutSeparators(digits)}e${Number(exponent) + (EXPONENTS[suffix] ?? 0)}`);
  return Number.isFinite(value) ? value + 0 : null;
}

const exact = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 12 });

/** Short where that loses nothing (3B), and otherwise in full, so that a field never shows a rounded value. */
export function formatTypedNumber(value: number): string {
  const compact = formatCompact(value);
  return value >= 1e6 && parseTypedNumber(compact) === value ? compact : exact.format(value);
}

export interface FieldRules {
  limit: Limit;
  /** May follow the number, as in "500 ms". A `%` field holds a share of 1. */
  unit?: string;
}

/** 20.000 is twenty thousand in much of the world. Where a field can be that large, it asks. */
const ONE_POINT_GROUP = /^\$?[1-9]\d{0,2}\.\d{3}$/;
const LARGE_FIELD = 100_000;

const shownScale = (unit: string | undefined): number => (unit === '%' ? 100 : 1);

export const formatField = (value: number, unit?: string): string => formatTypedNumber(value * shownScale(unit));

/** The value that a field's text stands for, or what is wrong with it. */
export function readField(text: string, { limit, unit }: FieldRules): { value: number } | { error: string } {
  const trimmed = text.trim();
  const range = `from ${formatField(limit.min, unit)} to ${formatField(limit.max, unit)}`;
  if (trimmed === '') return { error: `Enter a number ${range}.` };
  const hasUnit = unit !== undefined && trimmed.toLowerCase().endsWith(unit.toLowerCase());
  const figure = (hasUnit ? trimmed.slice(0, -unit.length) : trimmed).trim();
  const typed = parseTypedNumber(figure);
  if (typed !== null && limit.max >= LARGE_FIELD && ONE_POINT_GROUP.test(figure)) {
    const asDecimal = Number.isInteger(typed) ? String(typed) : `${figure}0`;
    return { error: `${figure} can be read in two ways. Type ${figure.replace('.', ',')} or ${asDecimal}.` };
  }
  if (typed === null) return { error: 'That is not a number. Try 1,850, 2.5 or 3k.' };
  const value = unit === '%' ? toDigits(typed / 100, 12) : typed;
  if (value < limit.min || value > limit.max) return { error: `Must be ${range}.` };
  return limit.whole && !Number.isInteger(value) ? { error: 'Must be a whole number.' } : { value };
}
