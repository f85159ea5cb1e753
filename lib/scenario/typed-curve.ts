import { InputError } from '../base/input-error';
import type { OwnCurve } from './own-curve';

export interface TypedRow {
  concurrency: number | null;
  outputTokPerS: number | null;
  ttftMs: number | null;
}

/** The rows of the form as a curve's points. Blank rows are skipped; a half-filled one is an error. */
export function typedPoints(rows: readonly TypedRow[]): OwnCurve['points'] {
  const points: OwnCurve['points'] = [];
  for (const [index, { concurrency, outputTokPerS, ttftMs }] of rows.entries()) {
    if (concurrency === null && outputTokPerS === null && ttftMs === null) continue;
    if (concurrency === null || outputTokPerS === null) {
      throw new InputError(`Row ${index + 1} needs both a concurrency and a throughput.`);
    }
    if (points.some((point) => point.concurrency === concurrency)) {
      throw new InputError(`Row ${index + 1} repeats concurrency ${concurrency}.`);
    }
    points.push({ concurrency, outputTokPerS, ...(ttftMs !== null && { ttftMs: { p50: ttftMs } }) });
  }
  if (points.length === 0) throw new InputError('Fill in at least one row.');
  return points.sort((a, b) => a.concurrency - b.concurrency);
}
