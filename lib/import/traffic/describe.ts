import { formatCompact, formatNumber, formatPercent, formatSeconds, UNKNOWN } from '../../base/format';
import type { Spread, TrafficSummary } from './summary';

const describeLengths = (mean: number | null, spread: Spread | null): string =>
  mean === null
    ? UNKNOWN
    : `mean ${formatNumber(mean)}${spread ? `, median ${formatNumber(spread.p50)}, p95 ${formatNumber(spread.p95)}` : ''}`;

/** The figures of a summary as names and values, for the page and the terminal alike. */
export const describeTraffic = (summary: TrafficSummary): [string, string][] => [
  ['Requests', formatNumber(summary.requests)],
  ['Span', formatSeconds(summary.spanS)],
  ['Input tokens', describeLengths(summary.meanInputTokens, summary.inputSpread)],
  ['Output tokens', describeLengths(summary.meanOutputTokens, summary.outputSpread)],
  ['Requests per second', formatNumber(summary.meanRequestsPerS)],
  ['Requests in the busiest minute', formatNumber(summary.peakRequestsPerMinute)],
  ['Peak to mean', formatNumber(summary.peakToMean)],
  ['Output tokens per month', formatCompact(summary.outputTokensPerMonth)],
  ['Prefix reuse', formatPercent(summary.sharedPrefixShare)],
];
