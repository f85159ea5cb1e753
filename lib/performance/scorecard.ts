import backtest from '../../data/backtest.json';
import stored from '../../data/scorecard.json';

/** Limits on the field of a row that `measure` names. */
export interface Goal {
  measure: 'medianThroughputError' | 'bias' | 'meanTimePerTokenError' | 'rangeCoverage';
  atLeast?: number;
  atMost: number;
}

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
  /** The median of predicted over measured throughput, less 1: above 0 is optimistic. */
  bias: number;
  meanTimePerTokenError: number;
  /** Of the figure that a plan checks: the median TTFT, else the mean. */
  medianTtftError: number;
  /** The share of points inside their 80% range, with each range set without that point's group. */
  rangeCoverage: number | null;
  /** Half the median 80% range, as a natural logarithm. Null, like the above, where a plan gives no range. */
  typicalSpread: number | null;
  targets: (Goal & { isMet: boolean })[];
}

/** How well the KV pool of a start-up log is predicted when the reserve is fitted to the other logs. */
export interface PoolScore {
  logs: number;
  medianError: number;
  worstError: number;
  logsWithinTenPercent: number;
}

/** The sessions at which an agent run lost half its cache hits, predicted from the other runs. */
export interface CliffRow {
  run: string;
  measured: string;
  predicted: number;
  isMet: boolean;
}

/** Fleets that were chosen with their model or request shape hidden, then priced on their real runs. */
export interface BacktestRow {
  evidence: 'estimated' | 'scaled';
  /** Only fleets of 10 replicas or more, which rounding up helps least. */
  isLarge: boolean;
  fleets: number;
  /** The bill shown over the real bill of the same set-up, less 1. */
  medianBillError: number;
  /** The same, without its sign. */
  medianMiss: number;
  shareUnderBudget: number;
}

// `npm run scorecard` writes both. A test compares the fingerprint with that of today's data and code.
export const SCORECARD = stored as { rows: ScorecardRow[]; kvPool: PoolScore; cliffs: CliffRow[] };
export const BACKTEST = backtest as { fingerprint: string; rows: BacktestRow[] };
