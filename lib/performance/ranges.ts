import stored from '../../data/ranges.json';

/** By kind of gap between a figure and the runs: half the 80% range, as a natural logarithm. `npm run scorecard` sets them. */
export const RANGES = stored;
export type Ranges = typeof RANGES;
export type Gap = keyof Ranges;

/** Assumed, where too few runs exist to hold any out. */
export const ASSUMED_SPREADS = {
  /** Each of context parallelism, pipeline stages and a replica that spans machines. */
  layout: 0.2,
  /** The KV pool, where it is what limits a replica. */
  pool: 0.1,
  /** The same where the weights leave little of it. */
  tightPool: 0.4,
  /** The sessions that a replica holds. Four of six published runs are about this far off. */
  histories: 0.75,
};

/** What stands between a curve and the runs. */
export interface Extrapolation {
  /** The narrowest group of the server that was never run. */
  unmeasured: Extract<Gap, 'gpu-count' | 'engine' | 'model-on-gpu' | 'model' | 'gpu'>;
  /** To the nearest run of this set-up, in doublings of its lengths. Infinite without one. */
  distance: number;
  /** How much of the difference between two runs of one set-up counts, from 0 to 1. */
  rerunShare: number;
  /** What the server uses that no run of it did. */
  novelties: (Gap | 'layout')[];
  /** How much of the doubt about long contexts counts, from 0 to 1. */
  longContext: { gap: Gap; share: number };
}

/**
 * Half the 80% range at one load. Doubt grows with the square root of the distance from a run, but a run never leaves us
 * knowing less than we would without it. Novelties are independent of that, so they add in quadrature.
 */
export function spreadOf(extrapolation: Extrapolation, doublingsPastRuns: number, ranges = RANGES): number {
  const { unmeasured, distance, rerunShare, novelties, longContext } = extrapolation;
  const rerun = ranges.rerun ** 2 * rerunShare;
  // Runs at other GPU counts come from one lab on one day, so their range does not yet allow for a rerun.
  const withoutRuns =
    unmeasured === 'gpu-count'
      ? Math.min(ranges.engine ** 2, ranges[unmeasured] ** 2 + rerun)
      : ranges[unmeasured] ** 2;
  const fromRun = ranges.shape ** 2 * distance + ranges.load ** 2 * doublingsPastRuns + rerun;
  let variance = Math.min(withoutRuns, fromRun);
  for (const novelty of novelties) variance += (novelty === 'layout' ? ASSUMED_SPREADS.layout : ranges[novelty]) ** 2;
  return Math.sqrt(variance + longContext.share * ranges[longContext.gap] ** 2);
}
