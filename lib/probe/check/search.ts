import { toDigits } from '../../base/statistics';
import type { Arrivals, ProbeRun } from '../result';

export const MAX_SEARCH_RUNS = 6;
/** Runs of a few hundred requests cannot tell rates apart that are closer than this factor. */
const RESOLUTION = 1.1;
/** An overloaded server shows the most that it can finish. Its queue stays short only well below that. */
const SHARE_OF_SATURATION = 0.8;

export type RateRun = ProbeRun & { arrivals: Arrivals };

export const isRateRun = (run: ProbeRun): run is RateRun => Boolean(run.arrivals);

/** The fastest run that met the target, and the slowest that missed it. */
export function bracketOf(runs: readonly ProbeRun[]): { met: RateRun | null; missed: RateRun | null } {
  const byRate = runs.filter(isRateRun).sort((a, b) => a.arrivals.askedPerS - b.arrivals.askedPerS);
  return {
    met: byRate.findLast((run) => run.meetsTarget) ?? null,
    missed: byRate.find((run) => !run.meetsTarget) ?? null,
  };
}

/** Steps down until a rate meets the target, then halves the gap above it. Null once there is no more to learn. */
export function nextRate(runs: readonly ProbeRun[]): number | null {
  const { met, missed } = bracketOf(runs);
  if (!missed || runs.filter(isRateRun).length > MAX_SEARCH_RUNS) return null;
  const high = missed.arrivals.askedPerS;
  if (met) {
    const low = met.arrivals.askedPerS;
    return high / low <= RESOLUTION ? null : toDigits(Math.sqrt(low * high), 3);
  }
  const saturationPerS = missed.arrivals.misses.includes('overload') ? missed.requestsPerS : null;
  return toDigits(saturationPerS ? SHARE_OF_SATURATION * saturationPerS : high / 2, 3);
}
