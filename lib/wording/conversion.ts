import { formatCompact, formatCount, formatNumber } from '../base/format';
import type { Scenario } from '../scenario/schema';
import { outputTokensPerMonthOf, sessionsOf, userTokPerS, volumeOf } from '../scenario/volume';

/** How the stated traffic becomes a load. Null where it already is one. */
export function describeConversion(scenario: Scenario): string | null {
  const { unit } = volumeOf(scenario);
  if (unit === 'outputTokensPerMonth') return null;
  const tokens = `${formatCompact(outputTokensPerMonthOf(scenario))} output tokens`;
  if (unit === 'batch') return `${tokens}, with no latency target.`;
  if (unit === 'concurrentUsers') return `At the peak, at ${userTokPerS(scenario)} tokens/s each: ${tokens} per month.`;
  const sessions = sessionsOf(scenario);
  if (!sessions) return `${tokens} per month.`;
  const turnsPerS = formatNumber((sessions.atPeak * sessions.tokPerSEach) / scenario.traffic.outputTokens);
  return `At the peak, ${formatCount(Math.ceil(sessions.atPeak), 'session')} and ${turnsPerS} turns/s. ${tokens} per month.`;
}
