import { formatCompact } from '../base/format';
import { toDigitsTowards } from '../base/statistics';
import type { Scenario } from '../scenario/schema';
import { tokensPerMonthPer, volumeOf } from '../scenario/volume';
import { isCounted, VOLUME_UNIT_NAMES } from '../scenario/volume-units';

// A printed threshold must hold when it is typed back. So the start of a range is rounded up, and its end down.

export const formatThreshold = (direction: 'up' | 'down', value: number): string =>
  formatCompact(toDigitsTowards(direction, value, 3));

/** Output tokens per month as an amount in the user's own unit: "3.45B" or "308". */
export function describeAmount(direction: 'up' | 'down', outputTokensPerMonth: number, scenario: Scenario): string {
  const { unit } = volumeOf(scenario);
  const amount = outputTokensPerMonth / tokensPerMonthPer(unit, scenario);
  return formatThreshold(direction, isCounted(unit) ? (direction === 'up' ? Math.ceil : Math.floor)(amount) : amount);
}

export const unitNameOf = (scenario: Scenario): string => VOLUME_UNIT_NAMES[volumeOf(scenario).unit];
