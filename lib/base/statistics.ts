/** Linear interpolation at rank (n - 1) x share, as NumPy does. Null for no values. */
export function quantile(values: readonly number[], share: number): number | null {
  const sorted = Float64Array.from(values).sort();
  const rank = (sorted.length - 1) * share;
  const below = sorted[Math.floor(rank)];
  const above = sorted[Math.ceil(rank)];
  return below === undefined || above === undefined ? null : below + (above - below) * (rank % 1);
}

export const median = (values: readonly number[]): number | null => quantile(values, 0.5);

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number | null => (values.length ? sum(values) / values.length : null);

/** Rounded to significant digits. */
export const toDigits = (value: number, digits: number): number => Number(value.toPrecision(digits));
