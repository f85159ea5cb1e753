import { InputError, orNull } from '../../base/input-error';
import { quoted, wordsOf } from '../text';
import { columnsFor, parentOf } from './columns';
import { countReader } from './counts';
import type { LogRows } from './log-rows';

/** By chance, input and output would both climb this long in one log of many thousands. */
const CONVINCING_ROWS = 8;

const isNamedRunning = (column: string): boolean =>
  /\b(cumulative|running)\b/.test(wordsOf(column)) || /\btotal\b/.test(wordsOf(parentOf(column)));

function countsIn<Data>(log: LogRows<Data>, column: string): (number | null)[] {
  const read = countReader(log, [column]);
  return log.sample.map((data) => orNull(() => read(data)));
}

/** Whether one column mostly grows by what the other holds. A row that repeats the one before is no step. */
function accumulates(totals: (number | null)[], counts: (number | null)[]): boolean {
  const rows = totals.flatMap((total, i) => (total && counts[i] ? [{ total, count: counts[i] }] : []));
  const steps = rows.slice(1).map(({ total, count }, i) => ({ growth: total - (rows[i]?.total ?? 0), count }));
  const moves = steps.filter(({ growth }) => growth !== 0);
  return moves.filter(({ growth, count }) => growth === count).length > moves.length / 2;
}

/** The count of output so far, in a log that has each request's own count beside it. */
export function runningTotalIn<Data>(log: LogRows<Data>): string | undefined {
  const outputs = columnsFor('output', log.columns).slice(0, 8);
  const counts = outputs.map((column) => countsIn(log, column));
  const isRunning = (column: string, i: number) =>
    isNamedRunning(column) || counts.some((other, j) => j !== i && accumulates(counts[i] ?? [], other));
  return outputs.length > 1 ? outputs.find((column, i) => parentOf(column) && isRunning(column, i)) : undefined;
}

/** Refuses counts that are named as running totals, and doubts those that only climb like them. */
export function runningTotalDoubt<Data>(log: LogRows<Data>, input: string, output: string): string | null {
  const [inputs = [], outputs = []] = [input, output].map((column) =>
    countsIn(log, column).filter((count) => count !== null),
  );
  const climbs = (counts: number[]) =>
    counts.every((count, i) => count >= (counts[i - 1] ?? 0)) && new Set(counts).size > Math.max(1, counts.length / 3);
  if (!climbs(inputs) || !climbs(outputs)) return null;
  const finding = `${quoted(output)} climbs from row to row, as a running total does`;
  if (isNamedRunning(output)) {
    throw new InputError(`${finding}. A log needs each request's own tokens`);
  }
  return outputs.length >= CONVINCING_ROWS ? `${finding}. If it is one, the lengths are far too high.` : null;
}
