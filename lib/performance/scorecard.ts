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
  rangeCoverage: number;
  /** The median 80% range, as factors on throughput. */
  typicalRange: { low: number; high: number };
  targets: (Goal & { isMet: boolean })[];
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
export const SCORECARD = stored as Scorecard;

/** Fleets that were chosen from estimates at one quantile, with their model hidden, then priced on its real runs. */
export interface BacktestRow {
  quantile: number;
  shareOfRange: number;
  fleets: number;
  /** Fleets that could not carry the peak, even with their headroom. */
  shareTooSmall: number;
  /** The same among fleets of 10 replicas or more, which rounding up helps least. */
  shareOfLargeTooSmall: number;
  /** The real bill of the chosen set-up over that of the best, where it meets the target at all. */
  meanOverspend: number;
  /** The bill shown, over the real bill of the same set-up. */
  medianBillError: number;
  medianBillErrorOfLarge: number;
}

export const BACKTEST: BacktestRow[] = backtest;
