import { countLineEnds } from '../text';
import type { Entry, Source } from './reader';

// A log or a paste may hold some runs as JSON, some as a console summary, and some both ways.

/** A summary may round to whole tokens. */
const ROUNDING_TOK_PER_S = 0.5;

/** What is left once the records on these lines are read, so that text inside them is not read again. Lines stay put. */
export function withoutRecords({ text, records }: Source, lines: ReadonlySet<number>): Source {
  const kept: string[] = [];
  let position = 0;
  for (const record of records.filter(({ line }) => lines.has(line))) {
    const start = text.indexOf(record.text, position);
    const end = start + record.text.length;
    kept.push(text.slice(position, start), '\n'.repeat(countLineEnds(text, start, end)));
    position = end;
  }
  // Trimmed, or a large file would leave millions of blank lines to search.
  const rest = (kept.join('') + text.slice(position)).trimEnd();
  return { text: rest, records: records.filter(({ line }) => !lines.has(line)) };
}

export function isSummaryOfAny(summary: Entry, entries: readonly Entry[]): boolean {
  if (!('tool' in summary)) return false;
  const isNear = (tokPerS: number | null | undefined) =>
    Math.abs((tokPerS ?? Number.NaN) - (summary.outputTokPerS ?? Number.NaN)) <= ROUNDING_TOK_PER_S;
  return entries.some(
    (entry) =>
      'tool' in entry &&
      (isNear(entry.outputTokPerS) || isNear(entry.servedTokPerS)) &&
      (!entry.concurrency || !summary.concurrency || entry.concurrency === summary.concurrency),
  );
}
