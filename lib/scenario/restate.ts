import { toDigits } from '../base/statistics';
import { DAYS_PER_MONTH, HOURS_PER_MONTH } from '../base/units';
import { withTraffic } from './edit';
import type { NumberField } from './field-kinds';
import { fieldOf, withValue } from './paths';
import type { Scenario } from './schema';
import { AGENT, USE_IDS, USES, type Use } from './uses';
import { outputTokensPerMonthOf, peakToMeanOf, sessionsOf, tokensPerMonthPer, volumeOf } from './volume';
import { AMOUNT_PATHS, type VolumeUnit } from './volume-units';

/** Enough that rounding moves no fleet. */
const DIGITS = 6;

/** What the traffic is used for: as stated, or else as its request shape shows. */
export function statedUse({ traffic }: Scenario): Use | null {
  if (traffic.people) return traffic.people.use;
  if (traffic.sessions) return 'coding-agent';
  const isShapeOf = (use: Use) =>
    USES[use].traffic.inputTokens === traffic.inputTokens && USES[use].traffic.outputTokens === traffic.outputTokens;
  return USE_IDS.find((use) => use !== 'coding-agent' && isShapeOf(use)) ?? null;
}

function peopleFor(requestsPerDay: number, scenario: Scenario): NonNullable<Scenario['traffic']['people']> {
  const use = statedUse(scenario);
  const count = Math.min(1e9, Math.max(1, Math.round(requestsPerDay / USES[use ?? 'chat'].people.requestsPerDay)));
  const people = {
    count,
    use,
    requestsPerDay: Math.min(1e6, Math.max(0.001, toDigits(requestsPerDay / count, DIGITS))),
  };
  const { atPeak, ...turns } = scenario.traffic.sessions ?? {};
  return atPeak
    ? { ...people, ...turns, shareAtPeak: Math.min(10, Math.max(0.001, toDigits(atPeak / count, DIGITS))) }
    : people;
}

/** The same load in another unit. A batch is one day of it. */
export function withVolumeUnit(scenario: Scenario, unit: VolumeUnit): Scenario {
  if (volumeOf(scenario).unit === unit) return scenario;
  const { batch, people, outputTokens } = scenario.traffic;
  const tokens = outputTokensPerMonthOf(scenario) * (batch ? HOURS_PER_MONTH / batch.deadlineHours : 1);
  const requestsPerDay = tokens / outputTokens / DAYS_PER_MONTH;
  if (unit === 'people') return withTraffic(scenario, { people: peopleFor(requestsPerDay, scenario) });

  const { secondsBetweenTurns = AGENT.secondsBetweenTurns, historyShare = AGENT.historyShare } = people ?? {};
  const details = { sessions: { secondsBetweenTurns, historyShare }, batch: { deadlineHours: 24 } };
  const restated = withTraffic(scenario, {
    [unit]: unit === 'sessions' || unit === 'batch' ? details[unit] : 0,
    ...(sessionsOf(scenario) && { peakToMean: Math.min(1000, toDigits(peakToMeanOf(scenario), DIGITS)) }),
  });
  const amount = unit === 'batch' ? Math.round(requestsPerDay) : tokens / tokensPerMonthPer(unit, restated);
  const { min, max } = (fieldOf(AMOUNT_PATHS[unit]) as NumberField).limit;
  return withValue(restated, AMOUNT_PATHS[unit], Math.min(max, Math.max(min, toDigits(amount, DIGITS))));
}

/** Takes a use's starting figures. The head count, or the amount, stays where the kind of traffic can. */
export function withUse(scenario: Scenario, use: Use | null): Scenario {
  const { people, sessions, batch } = scenario.traffic;
  const figures = use && USES[use];
  if (people) {
    const { count, requestsPerDay } = people;
    return withTraffic(scenario, { ...figures?.traffic, people: { count, requestsPerDay, ...figures?.people, use } });
  }
  const needsSessions = use === 'coding-agent' && !batch;
  const restated =
    needsSessions || sessions ? withVolumeUnit(scenario, needsSessions ? 'sessions' : 'requestsPerDay') : scenario;
  return withTraffic(restated, { ...figures?.traffic });
}
