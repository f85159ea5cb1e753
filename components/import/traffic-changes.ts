import { formatCompact, formatList, formatNumber, formatPercent } from '@/lib/base/format';
import { toDigits } from '@/lib/base/statistics';
import type { TrafficSummary } from '@/lib/import/traffic/summary';
import { LIMITS } from '@/lib/scenario/limits';
import type { Scenario } from '@/lib/scenario/schema';

type Traffic = Scenario['traffic'];

/** What applying a summary changes in the scenario. */
export function describeChanges(traffic: Partial<Traffic>): string {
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

export function describeKept({ outputTokensPerMonth, inputTokens, peakToMean }: Partial<Traffic>): string {
  const parts = Object.entries({ volume: outputTokensPerMonth, 'request lengths': inputTokens, peak: peakToMean });
  const kept = parts.flatMap(([name, value]) => (value === undefined ? name : []));
  return kept.length > 0 ? `Keeps your ${formatList(kept)}.` : '';
}

/** Where a file gives no lengths, the input that matches its ratio of input to output, if the scenario's does not. */
export function inputToMatch(
  { meanInputTokens, inputPerOutputToken }: TrafficSummary,
  current: Traffic,
): number | null {
  const { min, max } = LIMITS.inputTokens;
  const inputTokens = Math.round(toDigits(current.outputTokens * inputPerOutputToken, 3));
  const isOff = Math.abs(inputTokens / current.inputTokens - 1) > 0.1;
  return meanInputTokens === null && isOff && inputTokens >= min && inputTokens <= max ? inputTokens : null;
}
