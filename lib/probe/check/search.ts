import { toDigits } from '../../base/statistics';
import type { Arrivals, ProbeRun } from '../result';

export const MAX_SEARCH_RUNS = 6;
/** Runs of a few hundred requests cannot tell rates apart that are closer than this factor. */
const RESOLUTION = 1.1;
/** At random arrivals a queue stays short only below saturation. */
const SHARE_OF_SATURATION = { first: 0.8, most: 0.95 };

/** What judging needs of a run, and what an imported file is read for. */
export interface JudgedRun extends Pick<ProbeRun, 'meetsTarget' | 'failed' | 'outputTokPerS'> {
  arrivals: Pick<Arrivals, 'askedPerS' | 'tokPerSPerUser'> | null;
  warnings: { code: string }[];
}

export type RateRun<Run extends JudgedRun = ProbeRun> = Run & { arrivals: NonNullable<Run['arrivals']> };

export const isRateRun = <Run extends JudgedRun>(run: Run): run is RateRun<Run> => Boolean(run.arrivals);

/** The fastest run that met the target, and the slowest that missed it. */
export function bracketOf<Run extends JudgedRun>(runs: readonly Run[]): Record<'met' | 'missed', RateRun<Run> | null> {
  const byRate = runs.filter(isRateRun).sort((a, b) => a.arrivals.askedPerS - b.arrivals.askedPerS);
  return {
    met: byRate.findLast((run) => run.meetsTarget) ?? null,
    missed: byRate.find((run) => run.meetsTarget === false) ?? null,
  };
}

/** Even one request at a time misses the target, so no lower rate would meet it. */
export const isHopeless = ({ arrivals, meetsTarget, failed }: JudgedRun): boolean =>
  !arrivals && meetsTarget === false && failed === 0;

/** What an overloaded run finished is the most that the server can. Not so for sessions: fewer would fit its cache. */
const saturationOf = ({ arrivals, requestsPerS }: RateRun): number | null =>
  arrivals.misses.includes('overload') && arrivals.sessions === null ? requestsPerS : null;

/**
 * Steps down until a rate meets the target, then halves the gap above it. Null once there is no more to learn. It
 * stays below saturation, because a short run just above it can end before its queue shows.
 */
export function nextRate(runs: readonly ProbeRun[]): number | null {
  const { met, missed } = bracketOf(runs);
  const tried = runs.filter(isRateRun);
  if (!missed || tried.length > MAX_SEARCH_RUNS) return null;
  const saturation = tried.map(saturationOf).findLast((rate) => rate !== null) ?? Infinity;
  const high = Math.min(missed.arrivals.askedPerS, SHARE_OF_SATURATION.most * saturation);
  if (!met) return toDigits(high < missed.arrivals.askedPerS ? SHARE_OF_SATURATION.first * saturation : high / 2, 3);
  const low = met.arrivals.askedPerS;
  return high / low <= RESOLUTION ? null : toDigits(Math.sqrt(low * high), 3);
}
