import { groupBy } from '../../../base/collections';
import { mean } from '../../../base/statistics';
import { type Column, columnFor, SETUP_ROLES } from './columns';

/** What a row says of its run, in seconds and tokens per request. Unknown is NaN, so that it spreads through a formula. */
export type RowFacts = ReturnType<typeof factsOfRows>[number];

export function factsOfRows(columns: readonly Column[]) {
  return (columns[0]?.cells ?? []).map((_, row) => {
    const at = (role: Column['role']) => columnFor(columns, role)?.figures[row] ?? Number.NaN;
    const requests = at('completed') || at('requested') - (at('failed') || 0);
    const inputTokens = at('inputTokens') || at('allInputTokens') / requests;
    const outputTokens = at('outputTokens') || at('allOutputTokens') / requests;
    return {
      concurrency: at('concurrency'),
      requests,
      inputTokens,
      outputTokens,
      allOutputTokens: at('allOutputTokens') || outputTokens * requests,
      requestsPerS: at('requestsPerS'),
      userTokPerS: at('userTokPerS'),
      prefillS: (at('concurrency') * inputTokens) / at('inputTokPerS'),
      durationS: at('durationMs') / 1000,
      latencyS: at('latencyMs') / 1000,
      ttftS: (at('ttftMeanMs') || at('ttftP50Ms')) / 1000,
      tpotS: (at('tpotMeanMs') || at('tpotP50Ms')) / 1000,
    };
  });
}

export const isKnown = (figure: number): boolean => figure > 0 && Number.isFinite(figure);

/** Row by row, where both are known. */
export const ratiosOf = (figures: readonly number[], others: readonly number[]): number[] =>
  figures.map((figure, row) => figure / (others[row] ?? Number.NaN)).filter(isKnown);

/** How far a column lies from what a formula expects: 0.05 is about 5% in a typical row. Infinite if nothing compares. */
export const misfit = (figures: readonly number[], expected: readonly number[]): number =>
  mean(ratiosOf(figures, expected).map((ratio) => Math.abs(Math.log(ratio)))) ?? Infinity;

/** The largest over the smallest; 0 if none is known. */
export function spreadOf(figures: readonly number[]): number {
  const known = figures.filter(isKnown);
  return known.length > 0 ? Math.max(...known) / Math.min(...known) : 0;
}

/** A server's throughput rises with its load, while one user's speed falls. */
export function fallsWithLoad(rate: Column, columns: readonly Column[]): boolean {
  const loads = columnFor(columns, 'concurrency')?.figures ?? [];
  const server = columns.filter(({ role }) => SETUP_ROLES.includes(role));
  const runs = rate.figures
    .map((tokPerS, row) => ({
      tokPerS,
      load: loads[row] ?? Number.NaN,
      key: String(server.map(({ cells }) => cells[row])),
    }))
    .filter(({ tokPerS, load }) => isKnown(tokPerS * load))
    .toSorted((a, b) => a.load - b.load);
  const changes = [...groupBy(runs, ({ key }) => key).values()].flatMap(([first, ...rest]) => {
    const last = rest.at(-1);
    return last && last.load > first.load ? [last.tokPerS / first.tokPerS] : [];
  });
  return changes.filter((change) => change < 0.8).length > changes.length / 2;
}
