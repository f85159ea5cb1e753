import type { Curve, LatencyMs } from '../catalog/schema';

/** The mean request. */
export interface Workload {
  inputTokens: number;
  outputTokens: number;
  sharedPrefixShare: number;
  /** The share of a prompt that its own session's history serves from the cache. Unlike a prefix, each holds its own. */
  historyShare?: number;
  /** What one session asks for, averaged over its replies and the waits between them. */
  sessionTokPerS?: number;
  /** The chance that a draft token is accepted, where the user knows it for their text. */
  draftAcceptance?: number;
}

export const workloadOfRun = ({ inputTokens, outputTokens, sharedPrefixShare = 0 }: Curve): Workload => ({
  inputTokens,
  outputTokens,
  sharedPrefixShare,
});

/** The share of a prompt that needs no prefill. */
export const cachedShareOf = ({ sharedPrefixShare, historyShare = 0 }: Workload): number =>
  Math.max(sharedPrefixShare, historyShare);

/** `typical` is the median, else the mean. A named percentile is strict. */
export type TtftPercentile = 'typical' | 50 | 90 | 95 | 99;
export type TtftStatistic = TtftPercentile | 'mean';

/** How near the nearest run is. */
export type Evidence = 'measured' | 'interpolated' | 'scaled' | 'estimated';

/** What a run measured at one concurrency. */
export interface LoadPoint {
  concurrency: number;
  outputTokPerS: number;
  ttftMs: LatencyMs;
}

/** What we expect of a replica at one concurrency. */
export interface CurvePoint {
  concurrency: number;
  outputTokPerS: number;
  /** The statistic that was asked for. Null where the user's own runs give none. */
  ttftMs: number | null;
  /** Half the 80% range of throughput, as a natural logarithm. 0 for a measurement. */
  spread: number;
}

export type Load = Pick<CurvePoint, 'concurrency' | 'outputTokPerS'>;
