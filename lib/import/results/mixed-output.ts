import { countLineEnds, lineAt } from '../../base/text';
import { findHeader } from '../delimited';
import type { Entry, Skipped, Source } from './reader';
import { isTableHeader } from './table/roles';

// A log or a paste may hold some runs as JSON, some as a console summary, and some both ways.

/** A summary may round to whole tokens and milliseconds. */
const ROUNDING = 0.5;
const TELLING_FIGURES = ['concurrency', 'inputTokens', 'outputTokens', 'ttftMeanMs', 'ttftP50Ms'] as const;
/** AIPerf's, then GuideLLM's. */
const TOOL_CSV_HEADERS = [
  /^"?metric"?[,;\t]"?avg\b/im,
  /^"?run info"?[,;\t]|successful output tokens per second mean/im,
];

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

/** A flat curve gives several runs the same throughput, so whatever else both state must agree too. */
export function isSummaryOfAny(summary: Entry, entries: readonly Entry[]): boolean {
  if (!('tool' in summary)) return false;
  const isNear = (a?: number | null, b?: number | null) => Math.abs((a ?? Number.NaN) - (b ?? Number.NaN)) <= ROUNDING;
  return entries.some(
    (entry) =>
      'tool' in entry &&
      [entry.outputTokPerS, entry.servedTokPerS].some((tokPerS) => isNear(tokPerS, summary.outputTokPerS)) &&
      TELLING_FIGURES.every((name) => !entry[name] || !summary[name] || isNear(entry[name], summary[name])),
  );
}

/** Beside other output, a table may be a digest of the same runs or hold others, so it is only named. */
const unreadAt = (line: number): Skipped => ({
  line,
  reason: 'a table beside other output is not read. Add it on its own',
});

export function unreadTypedTable({ text }: Source): Skipped[] {
  const header = findHeader(text, (cells) => isTableHeader(cells));
  return header ? [unreadAt(header.line)] : [];
}

export const unreadToolCsvs = ({ text }: Source, read: readonly Entry[]): Skipped[] =>
  TOOL_CSV_HEADERS.map((header) => text.search(header))
    .filter((position) => position >= 0)
    .map((position) => unreadAt(lineAt(text, position)))
    .filter(({ line }) => !read.some((entry) => entry.line === line));
