import { toDigits } from '../../base/statistics';
import { LIMITS } from '../../scenario/limits';
import type { Scenario } from '../../scenario/schema';
import type { TrafficSummary } from './summary';

/** Further digits are noise, and would only lengthen the link. */
const DIGITS = 3;

type Traffic = Scenario['traffic'];

/** The part of a scenario's traffic that a summary gives. What it does not know stays as it is in `current`. */
export function trafficOf(summary: TrafficSummary, current: Pick<Traffic, 'peakToMean'>): Partial<Traffic> {
  const { meanInputTokens, meanOutputTokens, outputTokensPerMonth, sharedPrefixShare, hourlyProfile } = summary;
  const leastPeak = toDigits(summary.leastPeakToMean ?? 0, DIGITS);
  const peakToMean = summary.peakToMean ?? (leastPeak > current.peakToMean ? leastPeak : null);
  // The prefix of an earlier log does not go with new lengths, and none is the cautious guess.
  const prefixShare = sharedPrefixShare ?? (meanInputTokens === null ? null : 0);
  const within = (name: keyof typeof LIMITS, value: number) => ({
    [name]: Math.min(LIMITS[name].max, Math.max(LIMITS[name].min, value)),
  });
  return {
    ...(meanInputTokens !== null && within('inputTokens', Math.round(meanInputTokens))),
    ...(meanOutputTokens !== null && within('outputTokens', Math.round(meanOutputTokens))),
    ...(outputTokensPerMonth !== null && {
      ...within('outputTokensPerMonth', toDigits(outputTokensPerMonth, DIGITS)),
      // The hours of an earlier log do not go with this volume.
      hourlyProfile: hourlyProfile?.map((load) => Number(load.toFixed(2))) ?? null,
    }),
    ...(peakToMean !== null && within('peakToMean', toDigits(peakToMean, DIGITS))),
    ...(prefixShare !== null && within('sharedPrefixShare', Number(prefixShare.toFixed(2)))),
  };
}
