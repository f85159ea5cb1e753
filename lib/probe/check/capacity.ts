import { toDigits, toDigitsTowards } from '../../base/statistics';
import { LIMITS } from '../../scenario/limits';
import type { OwnCurve } from '../../scenario/own-curve';
import type { ProbeResult } from '../result';
import { type Deployment, labelOf, PROBE_DIGITS, pointsOf } from '../to-curve';
import { bracketOf, isHopeless, type JudgedRun } from './search';

const LIGHTER_LOAD_WARNINGS = ['short-replies', 'prompt-length'];

export const hasOtherLengths = ({ warnings }: JudgedRun): boolean =>
  warnings.some(({ code }) => LIGHTER_LOAD_WARNINGS.includes(code));

/**
 * The run that shows a replica's limit: the fastest that met the target below one that missed it, or else a lone request
 * that missed it. A check that never missed has found no limit.
 */
export function limitingRunOf<Run extends JudgedRun>(runs: readonly Run[]): Run | null {
  const { met, missed } = bracketOf(runs);
  const run = missed && (met ?? runs.find(isHopeless));
  return run && !hasOtherLengths(run) ? run : null;
}

/** A run as one point of a curve. At random arrivals, Little's law gives the requests in flight. */
export function loadOfRun({ arrivals, outputTokPerS }: JudgedRun, outputTokens: number) {
  if (!arrivals?.tokPerSPerUser) return { concurrency: 1, outputTokPerS: outputTokPerS ?? 0 };
  const servedTokPerS = toDigits(arrivals.askedPerS * outputTokens, PROBE_DIGITS);
  // Down, so that a speed which just met the target still does.
  const concurrency = toDigitsTowards('down', servedTokPerS / arrivals.tokPerSPerUser, PROBE_DIGITS);
  return { concurrency: Math.max(LIMITS.concurrency.min, concurrency), outputTokPerS: servedTokPerS };
}

/** The limit that a check found, as the user's own measurement. */
export function curveOfCheck(result: ProbeResult, deployment: Deployment): OwnCurve | null {
  const run = limitingRunOf(result.runs);
  if (!run) return null;
  const sessions = run.arrivals?.sessions;
  return {
    origin: 'checked',
    ...labelOf([run]),
    date: result.date,
    ...deployment,
    ...result.asked,
    sharedPrefixShare: result.sharedPrefixShare,
    speculative: Boolean(deployment.settings?.draftTokens),
    ...(sessions && { sessions }),
    points: pointsOf([{ ...run, ...loadOfRun(run, result.asked.outputTokens) }]),
  };
}
