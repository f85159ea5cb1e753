import { formatCompact, formatList, formatNumber, formatPercent, formatSeconds, UNKNOWN } from '../../base/format';
import type { Scenario } from '../../scenario/schema';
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

/** What applying a summary changes in the scenario, and what it leaves. */
export function describeChanges(traffic: Partial<Scenario['traffic']>): string {
  const { outputTokensPerMonth, inputTokens, outputTokens, peakToMean, sharedPrefixShare, hourlyProfile } = traffic;
  const changes = [
    outputTokensPerMonth !== undefined && `${formatCompact(outputTokensPerMonth)} output tokens per month`,
    inputTokens !== undefined && `requests of ${formatNumber(inputTokens)} in and ${formatNumber(outputTokens)} out`,
    peakToMean !== undefined && `a peak of ${formatNumber(peakToMean)} times the mean`,
    sharedPrefixShare !== undefined &&
      (sharedPrefixShare ? `a shared prefix of ${formatPercent(sharedPrefixShare)}` : 'no shared prefix'),
    Boolean(hourlyProfile) && 'the hourly profile',
  ];
  const sets = changes.filter((change) => change !== false);
  return `${sets.length > 0 ? `Sets ${formatList(sets)}.` : ''} ${describeKept(traffic)}`.trim();
}

export function describeKept({ outputTokensPerMonth, inputTokens, peakToMean }: Partial<Scenario['traffic']>): string {
  const parts = Object.entries({ volume: outputTokensPerMonth, 'request lengths': inputTokens, peak: peakToMean });
  const kept = parts.flatMap(([name, value]) => (value === undefined ? name : []));
  return kept.length > 0 ? `Keeps your ${formatList(kept)}.` : '';
}
