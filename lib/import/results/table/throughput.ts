import { minBy } from '../../../base/collections';
import { formatNumber } from '../../../base/format';
import { quoted } from '../../text';
import { factsOfRows, fallsWithLoad, isKnown, type RowFacts, ratiosOf } from './arithmetic';
import { type Column, columnFor } from './columns';
import { type Implied, impliedOutput, isConfirmed, isNamedOutput, isSumOfUsers, withRateRoles } from './rates';
import { claimOf, type Role, TOKEN_RATES } from './roles';

/** The output tokens per second of the whole server, over the whole run. */
export interface Throughput {
  at(row: number): number | null;
  warningsAt(row: number): string[];
}

/** What only the user can settle. */
interface Question {
  question: string;
}

const TOLERANCE = 0.1;

const WHAT_IT_IS: Partial<Record<Role, string>> = {
  totalTokPerS: 'counts the input too',
  userTokPerS: "is one user's speed",
  decodeTokPerS: 'covers the decode phase alone and leaves out the prefill',
};

/** The rates that may be the output, with the best claim: the user's word, then the arithmetic, then the title. */
function likeliest(columns: readonly Column[], implied: Implied | undefined): Column[] {
  const rates = columns.filter(({ role }) => role === 'outputTokPerS');
  const scoresOf = (rate: Column) => {
    const { isOutput, isServer } = claimOf(rate.title);
    return [rate.isAsked, isConfirmed(rate, implied), isOutput && isServer, isOutput || isServer].map((is) => -is);
  };
  const best = minBy(rates, scoresOf);
  return rates.filter((rate) => best && String(scoresOf(rate)) === String(scoresOf(best)));
}

/** A rate can fall short of its formula when replies stop early. It cannot well exceed it. */
function isContradicted(rate: Column, implied: Implied): boolean {
  const ratios = ratiosOf(rate.figures, implied.tokPerS);
  const isOff = (ratio: number) =>
    ratio > 1 + TOLERANCE || (ratio < 0.5 && implied.kind === 'exact' && !isNamedOutput(rate));
  return !rate.isAsked && implied.kind !== 'rough' && ratios.filter(isOff).length > ratios.length / 2;
}

function fromColumn(
  rate: Column,
  columns: readonly Column[],
  rows: readonly RowFacts[],
  implied: Implied | undefined,
): Throughput | Question {
  const title = quoted(rate.title);
  if (implied && isContradicted(rate, implied)) {
    return {
      question: `${title} does not match ${implied.formula}. It may be the decode phase alone, which leaves out the prefill, or it may count the input too`,
    };
  }
  const isShown = rate.isAsked || isConfirmed(rate, implied);
  const isAssumed =
    !isShown && !claimOf(rate.title).isOutput && !columns.some((user) => isSumOfUsers(rate, user, rows));
  const doubts = [
    isAssumed && `${title} was read as output tokens over the whole run. Check that it leaves input out.`,
    !isShown &&
      fallsWithLoad(rate, columns) &&
      "The throughput falls as the load rises. Check that it is the whole server's, and not one user's.",
  ].filter((doubt) => doubt !== false);
  return {
    at: rate.read,
    warningsAt(row) {
      const [stated = Number.NaN, expected = Number.NaN] = [rate.figures[row], implied?.tokPerS[row]];
      const excess = stated / expected - 1;
      if (!((implied?.kind === 'exact' ? Math.abs(excess) : excess) > TOLERANCE) || implied?.kind === 'rough')
        return doubts;
      return [
        ...doubts,
        `A row states ${formatNumber(stated)} tok/s, but ${implied?.formula} is ${formatNumber(expected)}.`,
      ];
    },
  };
}

function workedOut(columns: readonly Column[], rows: readonly RowFacts[], implied?: Implied): Throughput | Question {
  const total = columnFor(columns, 'totalTokPerS');
  const ofTotal = rows.map((row, i) => (total?.figures[i] ?? 0) / (1 + row.inputTokens / row.outputTokens));
  const source = ofTotal.some(isKnown) ? { formula: "the output's share of it", tokPerS: ofTotal } : implied;
  const rate =
    total ??
    columnFor(columns, 'decodeTokPerS') ??
    columns.find(({ role }) => TOKEN_RATES.includes(role) || role === 'requestsPerS');
  if (!rate) return { question: 'no column is the throughput' };
  const cause = `${quoted(rate.title)} is not the output of the whole server in tokens per second`;
  const finding = WHAT_IT_IS[rate.role] ? `${cause}: it ${WHAT_IT_IS[rate.role]}` : cause;
  if (!source) return { question: `${finding}. Add a column "Aggregate output tok/s"` };
  return {
    at: (row) => source.tokPerS[row] || null,
    warningsAt: () => [`${finding}. The output rate was worked out as ${source.formula}.`],
  };
}

/** Finds the throughput: the column that holds it, or else what the other columns imply. */
export function settleThroughput(named: readonly Column[]): { columns: Column[]; throughput: Throughput | Question } {
  const rows = factsOfRows(named);
  const implied = impliedOutput(rows);
  const judged = withRateRoles(named, rows, implied);
  const [rate, ...equals] = likeliest(judged, implied);
  const chosen = equals.length === 0 ? rate : undefined;
  const columns = judged.map(
    (column): Column =>
      column.role === 'outputTokPerS' && column !== chosen ? { ...column, role: 'otherRate' } : column,
  );
  if (!rate) return { columns, throughput: workedOut(columns, rows, implied) };
  if (!chosen) {
    const titles = [rate, ...equals].map(({ title }) => quoted(title)).join(' and ');
    return { columns, throughput: { question: `${titles} could each be the throughput` } };
  }
  const throughput = fromColumn(chosen, columns, rows, implied);
  // Left open, so that choosing it is an answer.
  const open = columns.map((column): Column => (column === chosen ? { ...column, role: 'otherRate' } : column));
  return { columns: 'question' in throughput ? open : columns, throughput };
}
