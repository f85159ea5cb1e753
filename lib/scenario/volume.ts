import { DAYS_PER_MONTH, SECONDS_PER_MONTH } from '../base/units';
import type { Scenario } from './schema';

/** The three ways to state traffic. A scenario holds exactly one. */
export const VOLUME_UNITS = ['outputTokensPerMonth', 'requestsPerDay', 'concurrentUsers'] as const;
export type VolumeUnit = (typeof VOLUME_UNITS)[number];

export const VOLUME_UNIT_NAMES: Record<VolumeUnit, string> = {
  outputTokensPerMonth: 'output tokens per month',
  requestsPerDay: 'requests per day',
  concurrentUsers: 'concurrent requests',
};

export interface Volume {
  unit: VolumeUnit;
  amount: number;
}

export function volumeOf({ traffic }: Scenario): Volume {
  const unit = VOLUME_UNITS.find((candidate) => traffic[candidate] !== undefined) ?? 'outputTokensPerMonth';
  return { unit, amount: traffic[unit] ?? 0 };
}

const READING_TOK_PER_S = 20;

/** What a concurrent user consumes: the target speed, or a reader's pace where there is no target. */
export const userTokPerS = ({ target }: Scenario): number => target.tokPerSPerUser ?? READING_TOK_PER_S;

/** Output tokens per month that one of `unit` stands for. */
export function tokensPerMonthPer(unit: VolumeUnit, scenario: Scenario): number {
  if (unit === 'requestsPerDay') return scenario.traffic.outputTokens * DAYS_PER_MONTH;
  if (unit === 'concurrentUsers') return (userTokPerS(scenario) / scenario.traffic.peakToMean) * SECONDS_PER_MONTH;
  return 1;
}

export function outputTokensPerMonthOf(scenario: Scenario): number {
  const { unit, amount } = volumeOf(scenario);
  return amount * tokensPerMonthPer(unit, scenario);
}
