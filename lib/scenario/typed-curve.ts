import { canonicalJson } from '../base/collections';
import { InputError } from '../base/input-error';
import { withOwnCurves } from './edit';
import type { OwnCurve } from './own-curve';
import type { Scenario } from './schema';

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

/** A server's throughput rises with its load at first. One that falls from the first point on is probably per user. */
export function fallsWithLoad(points: readonly { concurrency: number; outputTokPerS: number }[]): boolean {
  const known = points.filter(({ concurrency, outputTokPerS }) => concurrency > 0 && outputTokPerS > 0);
  const [first, ...rest] = known.toSorted((a, b) => a.concurrency - b.concurrency);
  const later = rest.filter(({ concurrency }) => concurrency !== first?.concurrency);
  return later.length > 0 && later.every(({ outputTokPerS }) => outputTokPerS < (first?.outputTokPerS ?? 0));
}

/** A replica's throughput from one user's speed. No tokens come during the wait for the first, where that is known. */
export function replicaTokPerS(load: {
  concurrency: number;
  userTokPerS: number;
  outputTokens: number;
  ttftS: number;
}): number {
  const { concurrency, userTokPerS, outputTokens, ttftS } = load;
  return concurrency / (1 / userTokPerS + (ttftS / outputTokens || 0));
}

const SET_UP = ['origin', 'model', 'precision', 'engine', 'gpu', 'gpus', 'inputTokens', 'outputTokens'] as const;

/** A typed curve replaces the one that it was edited from, and any typed earlier for the same set-up and lengths. */
export function withTypedCurve(scenario: Scenario, curve: OwnCurve, edited?: OwnCurve): Scenario {
  const isReplaced = (earlier: OwnCurve) =>
    canonicalJson(earlier) === canonicalJson(edited) || SET_UP.every((name) => earlier[name] === curve[name]);
  return withOwnCurves({ ...scenario, curves: scenario.curves.filter((earlier) => !isReplaced(earlier)) }, [curve]);
}
