import { mean } from '../../../base/statistics';
import { wordsOf } from '../../text';
import { type Column, columnFor } from './columns';

/** What a row says of its run, in seconds and tokens per request. Unknown is NaN, so that it spreads through a formula. */
export type RowFacts = ReturnType<typeof factsOfRows>[number];

export function factsOfRows(columns: readonly Column[]) {
  return (columns[0]?.cells ?? []).map((_, row) => {
    const at = (role: Column['role']) => columnFor(columns, role)?.figures[row] ?? Number.NaN;
    const requests = at('completed') || at('requested') - (at('failed') || 0);
    return {
      concurrency: at('concurrency'),
      requests,
      inputTokens: at('inputTokens') || at('allInputTokens') / requests,
      outputTokens: at('outputTokens') || at('allOutputTokens') / requests,
      allOutputTokens: at('allOutputTokens') || at('outputTokens') * requests,
      requestsPerS: at('requestsPerS'),
      durationS: at('durationMs') / 1000,
      latencyS: at('latencyMs') / 1000,
      ttftS: (at('ttftMeanMs') || at('ttftP50Ms')) / 1000,
      userTokPerS: at('userTokPerS') || 1000 / (at('tpotMeanMs') || at('tpotP50Ms')),
    };
  });
}

export const isKnown = (figure: number): boolean => figure > 0 && Number.isFinite(figure);

/** Row by row, where both are known. */
export const ratiosOf = (figures: readonly number[], others: readonly number[] = []): number[] =>
  figures.map((figure, row) => figure / (others[row] ?? Number.NaN)).filter(isKnown);

/** Whether a typical row lies within this share of what a formula expects. */
export const agrees = (figures: readonly number[], expected: readonly number[] | undefined, tolerance: number) =>
  (mean(ratiosOf(figures, expected).map((ratio) => Math.abs(Math.log(ratio)))) ?? Infinity) <= tolerance;

const FORMULAS: Record<string, (row: RowFacts) => number> = {
  'output tokens over the duration': (row) => row.allOutputTokens / row.durationS,
  'requests per second times the output length': (row) => row.requestsPerS * row.outputTokens,
  'concurrency times the output length over the latency': (row) => (row.concurrency * row.outputTokens) / row.latencyS,
};

/** The output rate that the rest of each row implies. */
export const impliedOutput = (rows: readonly RowFacts[]): { formula: string; tokPerS: number[] } | undefined =>
  Object.entries(FORMULAS)
    .map(([formula, rate]) => ({ formula, tokPerS: rows.map(rate) }))
    .find(({ tokPerS }) => tokPerS.some(isKnown));

/** The largest over the smallest. */
const spreadOf = (figures: number[]): number =>
  Math.max(...figures.filter(isKnown)) / Math.min(...figures.filter(isKnown));

/** Benchmarks hardly ask for longer replies. */
const USUAL_OUTPUT_TOKENS = 8192;

/** "Output tokens" may be one request's or the whole run's. Where the rows cannot tell, the column is left `open`. */
export function withTokenSums(columns: readonly Column[]): { columns: readonly Column[]; open?: Column } {
  const [input, output] = (['inputTokens', 'outputTokens'] as const)
    .map((role) => columnFor(columns, role))
    .map((column) =>
      column?.isAsked || /\b(len|length|[io]sl|mean|avg|average|per)\b/.test(wordsOf(column?.title ?? ''))
        ? undefined
        : column,
    );
  if (!output) return { columns };
  const rows = factsOfRows(columns);
  const isStated = (tokPerS?: number[]) =>
    columns.some(({ role, figures }) => role === 'outputTokPerS' && agrees(figures, tokPerS, 0.15));
  if (isStated(impliedOutput(rows)?.tokPerS)) return { columns };
  const requests = rows.map((row) => row.requests);
  const growsWithRequests = spreadOf(requests) >= 1.5 && spreadOf(ratiosOf(output.figures, requests)) <= 1.25;
  const asSums = (sums: unknown[]) =>
    columns.map(
      (column): Column =>
        sums.includes(column) ? { ...column, role: column === output ? 'allOutputTokens' : 'allInputTokens' } : column,
    );
  if (!growsWithRequests && !isStated(impliedOutput(factsOfRows(asSums([output])))?.tokPerS)) {
    return {
      columns,
      open: rows.some((row) => row.requests > 1 && row.outputTokens > USUAL_OUTPUT_TOKENS) ? output : undefined,
    };
  }
  // Nothing checks the input, so it goes with the output, unless it stays put while the output varies.
  const isInputFixed = input && spreadOf(input.figures) <= 1.1 && spreadOf(output.figures) > 1.1;
  return { columns: asSums(isInputFixed ? [output] : [input, output]) };
}
