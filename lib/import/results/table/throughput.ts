import { groupBy } from '../../../base/collections';
import { formatNumber } from '../../../base/format';
import { fallsWithLoad, replicaTokPerS } from '../../../scenario/typed-curve';
import { quoted, wordsOf } from '../../text';
import { agrees, factsOfRows, impliedOutput, isKnown, type RowFacts, ratiosOf } from './arithmetic';
import { type Column, columnFor, SETUP_ROLES } from './columns';

/** The output tokens per second of the whole server, over the whole run. */
export interface Throughput {
  /** None if the rate was worked out. */
  column?: Column;
  at(row: number): number | null;
  warningAt(row: number): string | false;
}

const TOLERANCE = 0.1;
/** Rounded figures leave about this much between a rate and its formula. */
const SAME = 0.02;

const isTitled = ({ title }: Column, words: RegExp): boolean => words.test(wordsOf(title));
const OUTPUT = /\b(output|out|otps|gen|generat(ed|ion)|completion)\b/;
const WHOLE_SERVER = /\b(agg|aggregated?|overall|system|server|total)\b/;

/** Why the rows show that a rate is not the server's output. */
function objectionTo(rate: Column, columns: readonly Column[], rows: readonly RowFacts[]): string | false {
  const implied = impliedOutput(rows);
  const ratios = ratiosOf(rate.figures, implied?.tokPerS);
  const setup = columns.filter(({ role }) => SETUP_ROLES.includes(role));
  const points = rows.map(({ concurrency }, row) => ({ concurrency, outputTokPerS: rate.figures[row] ?? 0, row }));
  const sweeps = [...groupBy(points, ({ row }) => String(setup.map(({ cells }) => cells[row]))).values()];
  const isPerUser = sweeps.filter(fallsWithLoad).length > sweeps.filter(({ length }) => length > 1).length / 2;
  if (isPerUser) return "falls as the load rises, so it is probably one user's speed";
  const whileDecoding = [
    rows.map((row) => row.concurrency * row.userTokPerS),
    rows.map((row) => (row.concurrency * row.outputTokens) / (row.latencyS - row.ttftS)),
  ];
  // With short prompts a true rate comes as near, so something else must speak against it too.
  const isSuspect = implied
    ? ratios.some((ratio) => ratio > 1 + SAME)
    : isTitled(rate, /decode/) || rows.some((row) => row.latencyS);
  // A latency for a whole batch is how SGLang's one-batch report goes, whose rate starts after the prefill.
  const isOneBatch =
    !implied &&
    rows.some((row) => row.latencyS) &&
    columns.some(({ role, title }) => role === 'concurrency' && /batch/i.test(title));
  if (isOneBatch || (isSuspect && whileDecoding.some((tokPerS) => agrees(rate.figures, tokPerS, SAME)))) {
    return 'seems to cover the decode phase alone, which leaves out the prefill';
  }
  // A rate can fall short of its formula when replies stop early. It cannot well exceed it.
  const isOff = ratios.filter((ratio) => ratio > 1 + TOLERANCE || ratio < 0.5).length > ratios.length / 2;
  return (
    isOff &&
    `does not match ${implied?.formula}, so it is not the output: it may leave out the prefill or count the input too`
  );
}

/** From other columns, once the user has said what they hold or the rows show that no column is the rate. */
function workedOut(columns: readonly Column[], rows: readonly RowFacts[]) {
  const [total, user] = [columnFor(columns, 'totalTokPerS'), columnFor(columns, 'userTokPerS')];
  const sources = [
    total?.isAsked && {
      formula: `the output's share of ${quoted(total.title)}`,
      tokPerS: rows.map((row, i) => (total.figures[i] ?? 0) / (1 + row.inputTokens / row.outputTokens)),
    },
    impliedOutput(rows),
    user?.isAsked && {
      formula: `concurrency times ${quoted(user.title)}, less any TTFT given. Long prompts can make that too high`,
      tokPerS: rows.map(replicaTokPerS),
    },
  ];
  return sources.filter((source) => source !== false).find((source) => source?.tokPerS.some(isKnown));
}

/** The user's word, then the arithmetic, then the titles. A text is a question for the user. */
export function settleThroughput(columns: readonly Column[]): Throughput | string {
  const rows = factsOfRows(columns);
  const implied = impliedOutput(rows);
  const titled = columns.filter(({ role }) => role === 'outputTokPerS');
  // "Total" may mean all users as well as all tokens.
  const totals = columns.filter(({ role, isAsked }) => role === 'totalTokPerS' && !isAsked);
  const sound = titled.filter((rate) => !objectionTo(rate, columns, rows));
  const confirmed = [...titled, ...totals].filter(({ figures }) => agrees(figures, implied?.tokPerS, SAME));
  const shown = [titled.filter(({ isAsked }) => isAsked), confirmed.slice(0, 1)];
  // With one user, a total that equals that user's speed has no input in it.
  const alone = rows.findIndex(({ concurrency }) => concurrency === 1);
  const speeds = columns
    .filter(({ role }) => role === 'outputTokPerS' || role === 'userTokPerS')
    .map(({ figures }) => figures[alone] ?? 0);
  const sums = totals.filter(({ figures }) =>
    speeds.some((speed) => Math.abs(speed / (figures[alone] ?? 0) - 1) < TOLERANCE),
  );
  const likeliest = [WHOLE_SERVER, OUTPUT].map((words) => sound.filter((rate) => isTitled(rate, words)));
  const [column, rival] = [...shown, ...likeliest, sound, implied ? [] : sums].find(({ length }) => length > 0) ?? [];
  if (column && rival) return `${quoted(column.title)} and ${quoted(rival.title)} could each be the throughput`;
  if (column) {
    const isAssumed = !shown.flat().includes(column) && !isTitled(column, OUTPUT);
    const warningAt = (row: number) => {
      const [stated = Number.NaN, expected = Number.NaN] = [column.figures[row], implied?.tokPerS[row]];
      return Math.abs(stated / expected - 1) > TOLERANCE
        ? `A row states ${formatNumber(stated)} tok/s, but ${implied?.formula} is ${formatNumber(expected)}.`
        : isAssumed &&
            `${quoted(column.title)} was read as output tokens over the whole run. Check that it leaves input out.`;
    };
    return { column, at: column.read, warningAt };
  }
  const [doubted] = titled;
  const finding = doubted
    ? `${quoted(doubted.title)} ${objectionTo(doubted, columns, rows)}`
    : 'no column is clearly the output of the whole server, without the input, in tokens per second';
  const source = workedOut(columns, rows);
  if (!source) return finding;
  return {
    at: (row) => source.tokPerS[row] || null,
    warningAt: () => `The output rate was worked out as ${source.formula}: ${finding}.`,
  };
}
