import { toDigits } from '../../base/statistics';
import { LIMITS } from '../../scenario/limits';
import type { Scenario } from '../../scenario/schema';
import type { TrafficSummary } from './summary';

/** Further digits are noise, and would only lengthen the link. */
const DIGITS = 3;

/** The part of a scenario's traffic that a summary gives. A volume or peak that it does not know stays as it is. */
export function trafficOf(summary: TrafficSummary): Partial<Scenario['traffic']> {
  const { outputTokensPerMonth, peakToMean, sharedPrefixShare, hourlyProfile } = summary;
  const within = (name: keyof typeof LIMITS, value: number) => ({
    [name]: Math.min(LIMITS[name].max, Math.max(LIMITS[name].min, value)),
  });
  return {
    ...within('inputTokens', Math.round(summary.meanInputTokens)),
    ...within('outputTokens', Math.round(summary.meanOutputTokens)),
    ...(outputTokensPerMonth !== null && {
      ...within('outputTokensPerMonth', toDigits(outputTokensPerMonth, DIGITS)),
      // The hours of an earlier log do not go with this volume.
      hourlyProfile: hourlyProfile?.map((load) => Number(load.toFixed(2))) ?? null,
    }),
    ...(peakToMean !== null && within('peakToMean', toDigits(peakToMean, DIGITS))),
    // The prefix of an earlier log does not go with these lengths, and none is the cautious guess.
    ...within('sharedPrefixShare', Number((sharedPrefixShare ?? 0).toFixed(2))),
  };
}
