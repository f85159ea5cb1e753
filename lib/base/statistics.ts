/** Linear interpolation at rank (n - 1) x share, as NumPy does. Null for no values. d3's would cost the first load 2 kB. */
export function quantile(values: readonly number[], share: number): number | null {
  const sorted = Float64Array.from(values).sort();
  const rank = (sorted.length - 1) * share;
  const [below, above] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  if (below === undefined || above === undefined) return null;
  return below === above ? below : below + (above - below) * (rank % 1);
}

export const median = (values: readonly number[]): number | null => quantile(values, 0.5);

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number | null => (values.length ? sum(values) / values.length : null);

/** Rounded to significant digits. */
export const toDigits = (value: number, digits: number): number => Number(value.toPrecision(digits));

/** The same for a positive threshold, which must still hold when it is typed back. */
export function toDigitsTowards(direction: 'up' | 'down', value: number, digits: number): number {
  const nearest = toDigits(value, digits);
  if (direction === 'up' ? nearest >= value : nearest <= value) return nearest;
  const step = 10 ** (Math.floor(Math.log10(value)) + 1 - digits);
  return toDigits(direction === 'up' ? nearest + step : nearest - step, digits);
}
