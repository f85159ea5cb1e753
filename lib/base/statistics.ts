import { quantile as interpolatedQuantile } from 'd3-array';

/** Linear interpolation at rank (n - 1) x share, as NumPy does. Null for no values. */
export const quantile = (values: readonly number[], share: number): number | null =>
  interpolatedQuantile(values, share) ?? null;

export const median = (values: readonly number[]): number | null => quantile(values, 0.5);

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number | null => (values.length ? sum(values) / values.length : null);

/** Rounded to significant digits. */
export const toDigits = (value: number, digits: number): number => Number(value.toPrecision(digits));
