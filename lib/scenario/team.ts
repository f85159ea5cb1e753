import { DAYS_PER_MONTH, SECONDS_PER_MONTH } from '../base/units';

// How many agent sessions a team runs at its peak. The smaller the team, the larger the share of it that may be at
// work at once, up to all of it.

/** In Copilot's trace, the busiest minute of a weekday over the week's mean: 6.9% × 24 h × 1.27 × 1.09. */
const LARGE_TEAM_PEAK_TO_MEAN = 2.3;
/** Chance adds so many square roots of that. Fitted to Anthropic's suggested rate limits for teams of 50 and more. */
const SWING = 5.6;
/** The turn that the fit assumes: 500 tokens at a reader's pace, and 16.8 s for a tool. */
const USUAL_TURN_SECONDS = 41.8;

export interface Team {
  count: number;
  requestsPerDay: number;
}

/** The sessions that one person runs, on average over all hours. */
const meanSessionsEach = ({ requestsPerDay }: Team): number =>
  (requestsPerDay * DAYS_PER_MONTH * USUAL_TURN_SECONDS) / SECONDS_PER_MONTH;

function peakSessionsOf(team: Team): number {
  const busy = team.count * meanSessionsEach(team) * LARGE_TEAM_PEAK_TO_MEAN;
  return Math.min(busy + SWING * Math.sqrt(busy), Math.max(team.count, busy));
}

export const teamPeakToMean = (team: Team): number => peakSessionsOf(team) / (team.count * meanSessionsEach(team));

/** The factor by which the peak grows when the team grows by this one. */
export const peakGrowthOf = (team: Team, growth: number): number =>
  peakSessionsOf({ ...team, count: team.count * growth }) / peakSessionsOf(team);

/** The reverse: the factor by which the team may grow before its peak has grown by this one. */
export function teamGrowthWithin(team: Team, peakGrowth: number): number {
  const sessions = peakSessionsOf(team) * peakGrowth;
  const busyEach = meanSessionsEach(team) * LARGE_TEAM_PEAK_TO_MEAN;
  const busy = ((2 * sessions) / (Math.sqrt(SWING ** 2 + 4 * sessions) + SWING)) ** 2;
  return Math.max(busy / busyEach, sessions / Math.max(1, busyEach)) / team.count;
}
