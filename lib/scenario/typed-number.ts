import { figureOf, numberOf } from '../base/figure';
import { formatCompact } from '../base/format';
import { toDigits } from '../base/statistics';
import type { Limit } from './limits';

/** A number as people type it: 3B, 1.5k, $5.01, 1,850, 2,5 or 1e9. Null for anything else. */
export function parseTypedNumber(text: string): number | null {
  const figure = figureOf(text.replace(/^\s*([-+−]?)\$\s*/, '$1'));
  const value = figure && !figure.unit ? numberOf(figure, '.') : Number.NaN;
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
