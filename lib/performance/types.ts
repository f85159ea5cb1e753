import type { Curve, LatencyMs } from '../catalog/schema';
import type { Warning } from './reasons';

/** The mean request. */
export interface Workload {
  inputTokens: number;
  outputTokens: number;
  sharedPrefixShare: number;
  /** The share of a prompt that its own session's history serves from the cache. Unlike a prefix, each holds its own. */
  historyShare?: number;
}

/** The share of a prompt that needs no prefill. */
export const cachedShareOf = ({ sharedPrefixShare, historyShare = 0 }: Workload): number =>
  Math.max(sharedPrefixShare, historyShare);

/** `typical` is the median, else the mean. A named percentile is strict. */
export type TtftPercentile = 'typical' | 50 | 90 | 95 | 99;

export type Evidence = 'measured' | 'interpolated' | 'scaled' | 'estimated';

/** A replica's behaviour at one concurrency. */
export interface LoadPoint {
  concurrency: number;
  outputTokPerS: number;
  ttftMs: LatencyMs;
  /** The source gave latency alone. */
  isThroughputDerived: boolean;
}

export interface Range {
  low: number;
  high: number;
}

/** How a set-up serves the user's workload as load rises. */
export interface ServingCurve {
  evidence: Exclude<Evidence, 'interpolated'>;
  /** In rising concurrency, and never empty. */
  points: LoadPoint[];
  /** The measurement behind it. Null for an estimate. */
  basis: Curve | null;
  /** Another engine's run, from which an estimate starts. */
  borrowedFrom?: Curve;
  /** The all-at-once run that corrected an estimate. */
  peakRun?: Curve;
  /** The 80% range, as factors on throughput. Null for a measurement. */
  throughputRange: Range | null;
  /** The physical model's continuation of a sweep past one end, in rising load. It is worked out only if needed. */
  continuation?(side: 'below' | 'above'): LoadPoint[];
  warnings: Warning[];
}
