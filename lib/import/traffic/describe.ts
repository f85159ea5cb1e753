import { formatCompact, formatList, formatNumber, formatPercent, formatSeconds } from '../../base/format';
import type { Scenario } from '../../scenario/schema';
import type { Spread, TrafficSummary } from './summary';

const describeLengths = (mean: number, spread: Spread | null): string =>
  `mean ${formatNumber(mean)}${spread ? `, median ${formatNumber(spread.p50)}, p95 ${formatNumber(spread.p95)}` : ''}`;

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

/** What applying a summary changes in the scenario. */
export function describeChanges(traffic: Partial<Scenario['traffic']>): string {
  const { outputTokensPerMonth, inputTokens, outputTokens, peakToMean, sharedPrefixShare, hourlyProfile } = traffic;
  const changes = [
    outputTokensPerMonth !== undefined && `${formatCompact(outputTokensPerMonth)} output tokens per month`,
    `requests of ${formatNumber(inputTokens)} in and ${formatNumber(outputTokens)} out`,
    peakToMean !== undefined && `a peak of ${formatNumber(peakToMean)} times the mean`,
    sharedPrefixShare ? `a shared prefix of ${formatPercent(sharedPrefixShare)}` : 'no shared prefix',
    Boolean(hourlyProfile) && 'the hourly profile',
  ];
  return `Sets ${formatList(changes.filter((change) => change !== false))}.`;
}
