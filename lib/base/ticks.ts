import { nice, ticks } from 'd3-array';

/** Round values that enclose a range on a logarithmic axis: 1, 2, 5 over a short range, and powers of ten over a long one. */
export function logTicks(min: number, max: number): number[] {
  if (!(min > 0 && max < Infinity && min <= max)) return [1, 10];
  const mantissas = max / min > 150 ? [1] : max / min > 30 ? [1, 3] : [1, 2, 5];
  const candidates: number[] = [];
  for (let power = Math.floor(Math.log10(min)) - 1; power <= Math.ceil(Math.log10(max)) + 1; power++) {
    candidates.push(...mantissas.map((mantissa) => Number(`${mantissa}e${power}`)));
  }
  const first = candidates.findLastIndex((tick) => tick <= min);
  const last = candidates.findIndex((tick) => tick >= max);
  return candidates.slice(first, Math.max(last, first + 1) + 1);
}

const TICKS = 4;

/** Round values that enclose a range. */
export function linearTicks(min: number, max: number): number[] {
  const [from, to] = nice(min, max > min ? max : min + 1, TICKS);
  return ticks(from, to, TICKS);
}
