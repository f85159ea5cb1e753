import { groupBy } from '../base/collections';
import { formatList } from '../base/format';
import { mean, toDigits } from '../base/statistics';
import type { LatencyMs } from '../catalog/schema';
import type { OwnCurve } from '../scenario/own-curve';
import { heldConcurrency, isEvidence, type ProbeResult, type ProbeRun } from './result';

/** What no endpoint can tell us, so the user must. */
export type Deployment = Pick<OwnCurve, 'model' | 'precision' | 'engine' | 'gpu' | 'gpus' | 'settings'>;

/** Prompts are built from whole words, so they land near the length asked for, not on it. */
export const isAsAsked = (tokens: number, askedTokens: number): boolean =>
  Math.abs(tokens - askedTokens) <= Math.max(3, 0.02 * askedTokens);

type Ttfts = Record<`ttft${'Mean' | 'P50' | 'P90' | 'P95' | 'P99'}Ms`, number | null>;

/** Further digits of a probe's figures are noise, and would only lengthen the link. */
export const PROBE_DIGITS = 4;

export function ttftOfRun(run: Ttfts, digits = PROBE_DIGITS): LatencyMs {
  const figures = {
    mean: run.ttftMeanMs,
    p50: run.ttftP50Ms,
    p90: run.ttftP90Ms,
    p95: run.ttftP95Ms,
    p99: run.ttftP99Ms,
  };
  return Object.fromEntries(
    Object.entries(figures).flatMap(([name, ms]) => (ms ? [[name, toDigits(ms, digits)]] : [])),
  );
}

/** Probed or imported runs as a curve's points. Of runs that held the same load, the slowest is the one to plan on. */
export function pointsOf(
  runs: readonly (Ttfts & { concurrency: number; outputTokPerS: number })[],
  digits = PROBE_DIGITS,
): OwnCurve['points'] {
  return [...groupBy(runs, (run) => run.concurrency).values()]
    .map((same) => same.reduce((a, b) => (b.outputTokPerS < a.outputTokPerS ? b : a)))
    .toSorted((a, b) => a.concurrency - b.concurrency)
    .map((run) => {
      const ttftMs = ttftOfRun(run, digits);
      return {
        concurrency: run.concurrency,
        outputTokPerS: toDigits(run.outputTokPerS, digits),
        ...(Object.keys(ttftMs).length > 0 && { ttftMs }),
      };
    });
}

function lengthOf(measured: (number | null)[], askedTokens: number): number {
  const tokens = mean(measured.filter((count) => count !== null)) ?? askedTokens;
  return isAsAsked(tokens, askedTokens) ? askedTokens : Math.round(tokens);
}

/** A curve travels in links without its warnings, so the gravest become its label. */
export function labelOf(runs: readonly ProbeRun[]): Pick<OwnCurve, 'label'> {
  const isWarned = (code: string) => runs.some((run) => run.warnings.some((warning) => warning.code === code));
  const doubts = [
    runs.some((run) => run.areTokensEstimated) && 'estimated token counts',
    isWarned('too-short') && 'levels too short to trust',
    isWarned('client-bottleneck') && 'a busy client',
  ].filter((doubt) => doubt !== false);
  return doubts.length > 0 ? { label: `Probe with ${formatList(doubts)}` } : {};
}

/** The levels that are evidence, at the shape that the server really served. Null if there are none. */
export function curveOfResult(result: ProbeResult, deployment: Deployment): OwnCurve | null {
  const runs = result.runs.filter(isEvidence);
  if (runs.length === 0) return null;
  const inputLengths = runs.map((run) => run.inputTokens);
  const outputLengths = runs.map((run) => run.outputTokens);
  return {
    origin: 'probed',
    ...labelOf(runs),
    date: result.date,
    ...deployment,
    inputTokens: lengthOf(inputLengths, result.asked.inputTokens),
    outputTokens: lengthOf(outputLengths, result.asked.outputTokens),
    sharedPrefixShare: result.sharedPrefixShare,
    speculative: false,
    points: pointsOf(runs.map((run) => ({ ...run, concurrency: heldConcurrency(run) }))),
  };
}
