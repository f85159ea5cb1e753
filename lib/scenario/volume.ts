import { toDigits } from '../base/statistics';
import { DAYS_PER_MONTH, SECONDS_PER_HOUR, SECONDS_PER_MONTH } from '../base/units';
import type { Target } from '../performance/operating-point';
import type { Workload } from '../performance/types';
import { valueAt } from './paths';
import type { Scenario } from './schema';
import { type Team, teamPeakToMean } from './team';
import { AGENT_TURNS, isAgent, type Use } from './uses';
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
export const userTokPerS = (scenario: Scenario): number => targetOf(scenario).tokPerSPerUser ?? READING_TOK_PER_S;

export const statedUse = ({ traffic }: Scenario): Use | null => traffic.people?.use ?? traffic.use;

/** People and sessions hold these in their own section. Traffic that states no history has none. */
export function turnsOf({ traffic }: Scenario): typeof AGENT_TURNS {
  const stated = traffic.sessions ?? traffic.people ?? traffic;
  const { secondsBetweenTurns = AGENT_TURNS.secondsBetweenTurns, historyShare = 0 } = stated;
  return { secondsBetweenTurns, historyShare };
}

/** What one session takes, averaged over its replies and the waits between them. */
function sessionTokPerS(scenario: Scenario, replyTokPerS: number): number {
  const { outputTokens } = scenario.traffic;
  return outputTokens / (turnsOf(scenario).secondsBetweenTurns + outputTokens / replyTokPerS);
}

/** Output tokens per month that one of `unit` stands for. A batch counts as its month's only work. */
export function tokensPerMonthPer(unit: VolumeUnit, scenario: Scenario): number {
  const { outputTokens, peakToMean, people } = scenario.traffic;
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
      return fromPeak(sessionTokPerS(scenario, userTokPerS(scenario)));
    case 'batch':
      return outputTokens;
  }
}

export function outputTokensPerMonthOf(scenario: Scenario): number {
  const { unit, amount } = volumeOf(scenario);
  return amount * tokensPerMonthPer(unit, scenario);
}

/** A batch is spread over the time to its deadline. */
export function meanTokPerSOf(scenario: Scenario): number {
  const { batch } = scenario.traffic;
  return outputTokensPerMonthOf(scenario) / (batch ? batch.deadlineHours * SECONDS_PER_HOUR : SECONDS_PER_MONTH);
}

/** People with agents whose peak follows from their number, because no share of them is stated. */
export const teamOf = ({ traffic: { people } }: Scenario): Team | undefined =>
  isAgent(people?.use) && people?.shareAtPeak === null ? people : undefined;

/** For people with agents it follows from their sessions, counted at a fixed pace so that no target changes it. */
export function peakToMeanOf(scenario: Scenario): number {
  const { batch, people, peakToMean } = scenario.traffic;
  if (!people || !isAgent(people.use)) return batch ? 1 : peakToMean;
  const { count, shareAtPeak } = people;
  const ratio =
    shareAtPeak === null
      ? teamPeakToMean(people)
      : (count * shareAtPeak * sessionTokPerS(scenario, READING_TOK_PER_S)) / meanTokPerSOf(scenario);
  return Math.max(1, toDigits(ratio, 12));
}

export const peakTokPerSOf = (scenario: Scenario): number => meanTokPerSOf(scenario) * peakToMeanOf(scenario);

export interface Sessions {
  /** The histories that are alive at the peak. */
  atPeak: number;
  historyShare: number;
  /** The throughput that goes with each of them. */
  tokPerSEach: number;
}

/**
 * In any unit; null for traffic without a history. Stated sessions take their turns sooner when replies come faster.
 * Other traffic asks no more for that, and its people keep their sessions open just as long.
 */
export function sessionsOf(scenario: Scenario): Sessions | null {
  const { historyShare } = turnsOf(scenario);
  const { sessions } = scenario.traffic;
  const speed = userTokPerS(scenario);
  if (historyShare === 0) return null;
  if (sessions) return { atPeak: sessions.atPeak, historyShare, tokPerSEach: sessionTokPerS(scenario, speed) };
  const tokPerSEach = sessionTokPerS(scenario, Math.min(speed, READING_TOK_PER_S));
  return { atPeak: toDigits(peakTokPerSOf(scenario) / tokPerSEach, 9), historyShare, tokPerSEach };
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
