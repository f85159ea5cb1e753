import { toDigits } from '../base/statistics';
import { DAYS_PER_MONTH, SECONDS_PER_MONTH } from '../base/units';
import type { Target } from '../performance/operating-point';
import type { Workload } from '../performance/types';
import { valueAt } from './paths';
import type { Scenario } from './schema';
import { AGENT } from './uses';
import { AMOUNT_PATHS, VOLUME_UNITS, type VolumeUnit } from './volume-units';

// Each kind of traffic becomes the same load: output tokens per month, a peak, a request shape and a target.

export interface Volume {
  unit: VolumeUnit;
  amount: number;
}

export function volumeOf(scenario: Scenario): Volume {
  const unit = VOLUME_UNITS.find((candidate) => scenario.traffic[candidate] !== undefined) ?? 'outputTokensPerMonth';
  return { unit, amount: valueAt(scenario, AMOUNT_PATHS[unit]) as number };
}

const READING_TOK_PER_S = 20;

/** How fast one reply comes: the target speed, or a reader's pace where there is no target. */
export const userTokPerS = ({ target }: Scenario): number => target.tokPerSPerUser ?? READING_TOK_PER_S;

export interface Sessions {
  atPeak: number;
  historyShare: number;
  /** What one session takes, averaged over its replies and the waits between them. */
  tokPerSEach: number;
}

function sessionTokPerS(secondsBetweenTurns: number, scenario: Scenario): number {
  const { outputTokens } = scenario.traffic;
  return outputTokens / (secondsBetweenTurns + outputTokens / userTokPerS(scenario));
}

/** Null unless the traffic is agents. People who use a coding agent are sessions, through the share at work at the peak. */
export function sessionsOf(scenario: Scenario): Sessions | null {
  const { sessions, people } = scenario.traffic;
  if (sessions) return { ...sessions, tokPerSEach: sessionTokPerS(sessions.secondsBetweenTurns, scenario) };
  if (people?.use !== 'coding-agent') return null;
  const { shareAtPeak = AGENT.shareAtPeak, secondsBetweenTurns = AGENT.secondsBetweenTurns } = people;
  const tokPerSEach = sessionTokPerS(secondsBetweenTurns, scenario);
  // The peak cannot be below the mean.
  const meanShare = tokensPerMonthPer('people', scenario) / SECONDS_PER_MONTH / tokPerSEach;
  const historyShare = people.historyShare ?? AGENT.historyShare;
  return { atPeak: people.count * Math.max(shareAtPeak, meanShare), historyShare, tokPerSEach };
}

/** Output tokens per month that one of `unit` stands for. A batch counts as its month's only work. */
export function tokensPerMonthPer(unit: VolumeUnit, scenario: Scenario): number {
  const { outputTokens, peakToMean, people, sessions } = scenario.traffic;
  const fromPeak = (tokPerS: number) => (tokPerS / peakToMean) * SECONDS_PER_MONTH;
  switch (unit) {
    case 'outputTokensPerMonth':
      return 1;
    case 'requestsPerDay':
      return outputTokens * DAYS_PER_MONTH;
    case 'concurrentUsers':
      return fromPeak(userTokPerS(scenario));
    case 'people':
      return (people?.requestsPerDay ?? 0) * outputTokens * DAYS_PER_MONTH;
    case 'sessions':
      return fromPeak(sessionTokPerS(sessions?.secondsBetweenTurns ?? AGENT.secondsBetweenTurns, scenario));
    case 'batch':
      return outputTokens;
  }
}

export function outputTokensPerMonthOf(scenario: Scenario): number {
  const { unit, amount } = volumeOf(scenario);
  return amount * tokensPerMonthPer(unit, scenario);
}

/** People who use a coding agent give both their mean and their peak, so the ratio follows. */
export function peakToMeanOf(scenario: Scenario): number {
  const { batch, people, peakToMean } = scenario.traffic;
  const sessions = people && sessionsOf(scenario);
  if (!sessions) return batch ? 1 : peakToMean;
  return toDigits((sessions.atPeak * sessions.tokPerSEach * SECONDS_PER_MONTH) / outputTokensPerMonthOf(scenario), 12);
}

export function workloadOf(scenario: Scenario): Workload {
  const { inputTokens, outputTokens, sharedPrefixShare } = scenario.traffic;
  const sessions = sessionsOf(scenario);
  return { inputTokens, outputTokens, sharedPrefixShare, ...(sessions && { historyShare: sessions.historyShare }) };
}

/** Nobody waits on a batch. */
export const targetOf = ({ target, traffic }: Scenario): Target =>
  traffic.batch ? { ...target, ttftMs: null, tokPerSPerUser: null } : target;

/** Null unless the traffic is a head count. */
export const perPerson = (usd: number, { traffic: { people } }: Scenario): number | null =>
  people ? usd / people.count : null;
