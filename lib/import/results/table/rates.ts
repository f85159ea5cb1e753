import { minBy } from '../../../base/collections';
import { fallsWithLoad, isKnown, misfit, type RowFacts, ratiosOf, spreadOf } from './arithmetic';
import type { Column } from './columns';
import { claimOf, type Role, TOKEN_RATES } from './roles';

/** The output rate that the rest of each row implies. */
export interface Implied {
  tokPerS: number[];
  formula: string;
  /** A `ceiling` holds if the concurrency was kept up throughout. A `rough` one also adds up separate statistics. */
  kind: 'exact' | 'ceiling' | 'rough';
}

const FORMULAS: [string, Implied['kind'], (row: RowFacts) => number][] = [
  ['output tokens over the duration', 'exact', (row) => row.allOutputTokens / row.durationS],
  ['requests per second times the output length', 'exact', (row) => row.requestsPerS * row.outputTokens],
  [
    'concurrency times the output length over the latency',
    'ceiling',
    (row) => (row.concurrency * row.outputTokens) / row.latencyS,
  ],
  [
    'concurrency times the output length over the latency that TTFT and TPOT give',
    'rough',
    (row) => (row.concurrency * row.outputTokens) / (row.ttftS + (row.outputTokens - 1) * row.tpotS),
  ],
];

export const impliedOutput = (rows: readonly RowFacts[]): Implied | undefined =>
  FORMULAS.map(([formula, kind, rate]) => ({ formula, kind, tokPerS: rows.map(rate) })).find(({ tokPerS }) =>
    tokPerS.some(isKnown),
  );

/** What else a rate may be: the figure that it would then show, and how nearly. */
const RIVALS: [Role, number, (row: RowFacts, outputTokPerS: number) => number][] = [
  ['totalTokPerS', 0.15, (row, output) => output * (1 + row.inputTokens / row.outputTokens)],
  ['userTokPerS', 0.15, (row, output) => output / row.concurrency],
  ['userTokPerS', 0.1, (row) => 1 / row.tpotS],
  // A true output rate comes near these when prompts are short, so only the very formula counts.
  ['decodeTokPerS', 0.015, (row) => row.concurrency / row.tpotS],
  ['decodeTokPerS', 0.015, (row, output) => (output ? row.concurrency * row.userTokPerS : Number.NaN)],
  ['decodeTokPerS', 0.015, (row) => (row.concurrency * row.outputTokens) / (row.latencyS - row.ttftS)],
  ['decodeTokPerS', 0.015, (row) => (row.concurrency * row.outputTokens) / (row.latencyS - row.prefillS)],
];

/** Rounded figures leave about this much between a rate and its formula. */
const SAME = 0.03;

export const isConfirmed = (rate: Column, implied: Implied | undefined): boolean =>
  misfit(rate.figures, implied?.tokPerS ?? []) <= SAME;

export const isNamedOutput = ({ title }: Column): boolean => Object.values(claimOf(title)).includes(true);

function rivalRole(rate: Column, rows: readonly RowFacts[], implied: Implied | undefined): Role | undefined {
  const output = implied?.tokPerS ?? [];
  const isUnderLoad = rows.some(({ concurrency }) => concurrency > 1);
  const isTimed = (implied && implied.kind !== 'rough') || rows.some(({ latencyS }) => latencyS > 0);
  // Leaving out the prefill can only raise a rate.
  const isAbove = !implied || ratiosOf(rate.figures, output).some((ratio) => ratio > 1.01);
  const isPossible: Partial<Record<Role, boolean>> = {
    totalTokPerS: true,
    userTokPerS: isUnderLoad,
    decodeTokPerS: isAbove && (isTimed || (isUnderLoad && !isNamedOutput(rate))),
  };
  const fits = RIVALS.flatMap(([role, tolerance, expected]) => {
    const off = misfit(
      rate.figures,
      rows.map((row, i) => expected(row, output[i] ?? Number.NaN)),
    );
    return isPossible[role] && off <= tolerance && 3 * off < misfit(rate.figures, output) ? [{ role, off }] : [];
  });
  return minBy(fits, ({ off }) => [off])?.role;
}

/** A server's rate over one user's is at most the concurrency, and grows with it. Input tokens would exceed that. */
export function isSumOfUsers(server: Column, user: Column, rows: readonly RowFacts[]): boolean {
  const perUser = rows.map(({ concurrency }, row) => (server.figures[row] ?? 0) / concurrency);
  const shares = ratiosOf(perUser, user.figures);
  const isAnchored = rows.some(({ concurrency }) => concurrency === 1) || misfit(perUser, user.figures) < 0.1;
  return (
    isAnchored &&
    spreadOf(ratiosOf(server.figures, user.figures)) >= 1.5 &&
    shares.every((share) => share > 0.3 && share < 1.1)
  );
}

/** Gives each token rate the role that the arithmetic shows, where it shows one. */
export function withRateRoles(
  columns: readonly Column[],
  rows: readonly RowFacts[],
  implied: Implied | undefined,
): Column[] {
  const rates = columns.filter(
    ({ role }) => TOKEN_RATES.includes(role) && role !== 'otherRate' && role !== 'inputTokPerS',
  );
  const candidates = rates.filter(({ role }) => role === 'outputTokPerS');
  function roleOf(rate: Column): Role {
    const rival = rivalRole(rate, rows, implied);
    if (rival) return rival;
    if (isConfirmed(rate, implied)) return 'outputTokPerS';
    if (rates.some((server) => isSumOfUsers(server, rate, rows))) return 'userTokPerS';
    if (rates.some((user) => isSumOfUsers(rate, user, rows))) return 'outputTokPerS';
    // Where the input rate covers the prefill alone, the rate beside it covers the rest.
    const isByPhase = rows.every(({ prefillS, latencyS }) => prefillS < 0.9 * latencyS);
    if (!implied && isByPhase && rate.role === 'outputTokPerS' && !claimOf(rate.title).isServer) return 'decodeTokPerS';
    // A server that is past saturation slows down too, so a title can outweigh this.
    const hasRisingRival = candidates.some((other) => !fallsWithLoad(other, columns));
    if (fallsWithLoad(rate, columns) && (hasRisingRival || !isNamedOutput(rate))) return 'userTokPerS';
    // "Total" may mean all users as well as all tokens.
    return rate.role === 'totalTokPerS' ? 'otherRate' : rate.role;
  }
  return columns.map((column) =>
    !column.isAsked && /^(output|total)TokPerS$/.test(column.role) ? { ...column, role: roleOf(column) } : column,
  );
}
