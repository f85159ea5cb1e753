import { formatSeconds } from '../../base/format';
import { SECONDS_PER_HOUR, SECONDS_PER_MONTH } from '../../base/units';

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

/** What a request log or a metrics text says of the traffic. Unknown is null, never 0. */
export interface TrafficSummary {
  /** Requests that produced output. Every other figure is about these. */
  requests: number;
  meanInputTokens: number;
  meanOutputTokens: number;
  inputSpread: Spread | null;
  outputSpread: Spread | null;
  spanS: number | null;
  meanRequestsPerS: number | null;
  outputTokensPerMonth: number | null;
  /** The busiest sliding 60 seconds. */
  peakRequestsPerMinute: number | null;
  peakToMean: number | null;
  /** Output tokens in each hour of the day, relative to a mean of 1, hour 0 first. Needs a day of log. */
  hourlyProfile: number[] | null;
  sharedPrefixShare: number | null;
  timeline: TimelinePoint[];
  leftOut: { noOutput: number; unreadable: number };
  warnings: string[];
}

export const SECONDS_PER_DAY = 24 * SECONDS_PER_HOUR;

export function volumeOf(requests: number, outputTokens: number, spanS: number | null) {
  return {
    spanS,
    meanRequestsPerS: spanS ? requests / spanS : null,
    outputTokensPerMonth: spanS ? (outputTokens / spanS) * SECONDS_PER_MONTH : null,
  };
}

/** Traffic swings by the hour and by the weekday, so it takes about a week to stand for a month. */
export function shortSpanWarnings(spanS: number): string[] {
  if (spanS >= 6.9 * SECONDS_PER_DAY) return [];
  const missed = spanS < 0.95 * SECONDS_PER_DAY ? 'day and night' : 'weekdays and the weekend';
  return [
    `${formatSeconds(spanS)} of traffic is too short to stand for a month: it misses the swing between ${missed}.`,
  ];
}
