import { formatSeconds } from '../../base/format';
import { SECONDS_PER_HOUR, SECONDS_PER_MONTH } from '../../base/units';
import { ratio } from '../numbers';

export interface Span {
  startMs: number;
  endMs: number;
}

export interface Spread {
  standardDeviation: number;
  p50: number;
  p95: number;
  max: number;
}

/** A stretch of the log, for plotting. */
export interface TimelinePoint {
  startS: number;
  requestsPerMinute: number;
}

/** What request logs, usage exports or a metrics text say of the traffic. Unknown is null, never 0. */
export interface TrafficSummary {
  /** Requests that produced output. Every other figure is about these. */
  requests: number | null;
  meanInputTokens: number | null;
  meanOutputTokens: number | null;
  inputPerOutputToken: number;
  inputSpread: Spread | null;
  outputSpread: Spread | null;
  spanS: number | null;
  meanRequestsPerS: number | null;
  outputTokensPerMonth: number | null;
  /** The busiest sliding 60 seconds. */
  peakRequestsPerMinute: number | null;
  peakToMean: number | null;
  /** The busiest hour or day over the mean, where the minutes are unknown. */
  leastPeakToMean: number | null;
  /** Output tokens in each hour of the day, relative to a mean of 1, hour 0 first. Needs a day of log. */
  hourlyProfile: number[] | null;
  sharedPrefixShare: number | null;
  timeline: TimelinePoint[];
  leftOut: { noOutput: number; unreadable: number };
  warnings: string[];
}

export const SECONDS_PER_DAY = 24 * SECONDS_PER_HOUR;
export const MS_PER_MINUTE = 60_000;
export const MS_PER_HOUR = 3_600_000;

export const gapsOf = (sorted: readonly number[]): number[] =>
  sorted.slice(1).map((each, i) => each - (sorted[i] ?? 0));

/** Traffic swings by the hour and by the weekday, so it takes about a week to stand for a month. */
function shortSpanWarnings(spanS: number): string[] {
  if (spanS >= 6.9 * SECONDS_PER_DAY) return [];
  const missed = spanS < 0.95 * SECONDS_PER_DAY ? 'day and night' : 'weekdays and the weekend';
  return [
    `${formatSeconds(spanS)} of traffic is too short to stand for a month: it misses the swing between ${missed}.`,
  ];
}

/** What sums alone say. */
export function summaryOf(
  { requests, inputTokens, outputTokens }: { requests: number | null; inputTokens: number; outputTokens: number },
  spanS: number | null,
): TrafficSummary {
  return {
    requests,
    meanInputTokens: ratio(inputTokens, requests),
    meanOutputTokens: ratio(outputTokens, requests),
    inputPerOutputToken: inputTokens / outputTokens,
    inputSpread: null,
    outputSpread: null,
    spanS,
    meanRequestsPerS: ratio(requests, spanS),
    outputTokensPerMonth: ratio(outputTokens * SECONDS_PER_MONTH, spanS),
    peakRequestsPerMinute: null,
    peakToMean: null,
    leastPeakToMean: null,
    hourlyProfile: null,
    sharedPrefixShare: null,
    timeline: [],
    leftOut: { noOutput: 0, unreadable: 0 },
    warnings: spanS ? shortSpanWarnings(spanS) : [],
  };
}
