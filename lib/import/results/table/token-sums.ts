import { quoted, wordsOf } from '../../text';
import { factsOfRows, fallsWithLoad, misfit, type RowFacts, ratiosOf, spreadOf } from './arithmetic';
import { type Column, columnFor } from './columns';

/** "Output tokens" may be one request's or the whole run's. A length or a mean is one request's. */
function openColumn(columns: readonly Column[], role: 'inputTokens' | 'outputTokens'): Column | undefined {
  const column = columnFor(columns, role);
  const isSaid = column?.isAsked || /\b(len|length|[io]sl|mean|avg|average|per)\b/.test(wordsOf(column?.title ?? ''));
  return isSaid ? undefined : column;
}

const growsWith = ({ figures }: Column, requests: number[]): boolean =>
  spreadOf(figures) >= 1.5 && spreadOf(requests) >= 1.5 && spreadOf(ratiosOf(figures, requests)) <= 1.25;

/** Whether a rate in the table is these tokens over the run's time, or that many times the number of requests. */
function isSumByRates(output: Column, columns: readonly Column[]): boolean | null {
  const rows = factsOfRows(columns);
  const asSum = rows.map(
    ({ outputTokens, requests, durationS, requestsPerS, latencyS, concurrency }) =>
      outputTokens / (durationS || requests / requestsPerS || (requests * latencyS) / concurrency),
  );
  const asLength = rows.map(({ requests, concurrency }, row) => (asSum[row] ?? 0) * (requests || concurrency));
  const rates = columns.filter((column) => column.role === 'outputTokPerS' && !fallsWithLoad(column, columns));
  const nearest = (expected: number[]) => Math.min(...rates.map(({ figures }) => misfit(figures, expected)));
  const [sumMisfit, lengthMisfit] = [nearest(asSum), nearest(asLength)];
  // With no count of requests, the same figure in every row is a length that was asked for.
  const isFixed = spreadOf(output.figures) === 1 && rows.every(({ requests }) => !requests);
  if (lengthMisfit < 0.15 || isFixed) return false;
  return sumMisfit < 0.15 ? true : null;
}

/** No server reads one prompt this fast, and benchmarks hardly ask for replies longer than the usual. */
const ONE_REQUEST = { mostPrefillTokPerS: 500_000, usualOutputTokens: 8192, mostOutputTokens: 65_536 };

const isPastOneRequest = ({ requests, inputTokens, outputTokens, ttftS }: RowFacts): boolean =>
  requests > 1 &&
  outputTokens > requests &&
  (outputTokens > ONE_REQUEST.mostOutputTokens ||
    (outputTokens > ONE_REQUEST.usualOutputTokens && inputTokens / ttftS > ONE_REQUEST.mostPrefillTokPerS));

/** Gives token counts that are sums over a run the role of sums. */
export function withTokenSums(columns: readonly Column[]): Column[] {
  const rows = factsOfRows(columns);
  const requests = rows.map((row) => row.requests);
  const [input, output] = [openColumn(columns, 'inputTokens'), openColumn(columns, 'outputTokens')];
  const byRates = output && isSumByRates(output, columns);
  const isOutputSum = output && (byRates ?? (growsWith(output, requests) || rows.some(isPastOneRequest)));
  const isDoubtful = byRates === null && rows.some((row) => row.outputTokens > ONE_REQUEST.usualOutputTokens);
  // Nothing checks the input, so it goes with the output, unless it stays put while the requests vary.
  const isInputSum =
    input &&
    (isOutputSum
      ? spreadOf(input.figures) > 1.1 || spreadOf(output.figures) <= 1.1
      : !output && growsWith(input, requests));
  return columns.map((column) => {
    if (column === output && isOutputSum) return { ...column, role: 'allOutputTokens' };
    if (column === output && isDoubtful) {
      return {
        ...column,
        doubt: `${quoted(column.title)} was read as one request's. Check that it is not the run's sum.`,
      };
    }
    return column === input && isInputSum ? { ...column, role: 'allInputTokens' } : column;
  });
}
