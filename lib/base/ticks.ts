import { toDigits } from './statistics';

/** Round values that enclose a range on a logarithmic axis: 1, 2, 5 over a short range, and powers of ten over a long one. */
export function logTicks(min: number, max: number): number[] {
  const mantissas = max / min > 150 ? [1] : max / min > 30 ? [1, 3] : [1, 2, 5];
  const candidates: number[] = [];
  for (let power = Math.floor(Math.log10(min)) - 1; power <= Math.ceil(Math.log10(max)) + 1; power++) {
    candidates.push(...mantissas.map((mantissa) => Number(`${mantissa}e${power}`)));
  }
  const first = candidates.findLastIndex((tick) => tick <= min);
  const last = candidates.findIndex((tick) => tick >= max);
  return candidates.slice(first, Math.max(last, first + 1) + 1);
}

/** Round values from zero to at least `max`. */
export function linearTicks(max: number): number[] {
  const power = 10 ** Math.floor(Math.log10(max / 5 || 1));
  const step = power * ([1, 2, 2.5, 5].find((mantissa) => mantissa * power * 5 >= max) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(max / step - 1e-9)) + 1 }, (_, i) => toDigits(i * step, 12));
}
