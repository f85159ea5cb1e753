import stored from '../../data/scorecard.json';

/** One kind of held-out trial. Errors are shares of the measured figure. */
export interface ScorecardRow {
  id: string;
  /** What was hidden, such as "One request shape". */
  heldOut: string;
  /** A sentence on what the prediction still had to go on. */
  method: string;
  groups: number;
  points: number;
  /** Measured points that the model would have ruled out. They are not among `points`. */
  pointsRuledOut: number;
  medianThroughputError: number;
  meanTimePerTokenError: number;
  medianTtftError: number;
  /** The share of points inside their 80% range, with each range set without that point's group. */
  rangeCoverage: number;
  /** The same, before a range is widened for the difference between one team's run and another's. */
  coverageWithoutRerun: number;
  /** The median 80% range, as factors on throughput. */
  typicalRange: { low: number; high: number };
  /** `measure` names the field that the limit is on. */
  target: { measure: string; atMost: number; isMet: boolean } | null;
}

/** How well the KV pool of a start-up log is predicted when the reserve is fitted to the other logs. */
export interface PoolScore {
  logs: number;
  medianError: number;
  worstError: number;
  logsWithinTenPercent: number;
}

export interface Scorecard {
  /** Of the curves, the model and the ranges that were scored. A test compares it with today's. */
  fingerprint: string;
  curves: number;
  points: number;
  rows: ScorecardRow[];
  kvPool: PoolScore;
}

/** Written by `npm run scorecard`. */
export const SCORECARD: Scorecard = stored;
