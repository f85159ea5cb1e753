import type { Calibration } from './calibration';
import { ttftAt } from './load-points';
import { modelledSecondsPerToken, modelledTtftSeconds, type Timing } from './timing';
import type { LoadPoint, TtftStatistic } from './types';

/** Standard deviations above the median, taking TTFT to be log-normal. */
const DEVIATIONS = { 50: 0, 90: 1.282, 95: 1.645, 99: 2.326 };
type Percentile = keyof typeof DEVIATIONS;
const TAIL = [90, 95, 99] as const;

/** p99 over the median when requests arrive at random, in published open-loop runs. */
const STEADY_P99_RATIO = 2.5;

/**
 * p99 over the median in published benchmarks, whose clients all start at once: 1.1 alone, 3 at 4 clients, 21 from 64.
 * Curves without a tail get this one, or they would beat those that report theirs.
 */
const benchmarkP99Ratio = (concurrency: number): number => Math.min(21, 1.1 * Math.max(1, concurrency) ** 0.8);

const ratioAt = (percentile: Percentile, p99Ratio: number) => p99Ratio ** (DEVIATIONS[percentile] / DEVIATIONS[99]);

/** How many times the median a percentile is under steady traffic. */
export const steadyRatioOf = (percentile: Percentile): number => ratioAt(percentile, STEADY_P99_RATIO);

/** A point's TTFT, estimated from its other statistics where it lacks this one. Null if it has no typical one either. */
export function measuredTtftMs({ ttftMs, concurrency }: LoadPoint, statistic: TtftStatistic): number | null {
  const typicalMs = ttftAt(ttftMs, 'typical');
  const statedMs = ttftAt(ttftMs, statistic);
  if (statedMs !== null || typicalMs === null || typeof statistic === 'string') return statedMs ?? typicalMs;
  const median = { deviations: 0, ms: typicalMs };
  const known = TAIL.flatMap((each) => {
    const ms = ttftMs[`p${each}`];
    return ms === undefined ? [] : [{ deviations: DEVIATIONS[each], ms: Math.max(ms, typicalMs) }];
  });
  if (known.length === 0) return typicalMs * ratioAt(statistic, benchmarkP99Ratio(concurrency));
  const wanted = DEVIATIONS[statistic];
  const above = known.find(({ deviations }) => deviations >= wanted);
  const below = known.findLast(({ deviations }) => deviations < wanted) ?? median;
  const [from, to] = above ? [below, above] : [median, below];
  return from.ms * (to.ms / from.ms) ** ((wanted - from.deviations) / (to.deviations - from.deviations));
}

/** The fitted model's TTFT. No request waits for its first token longer than a whole one takes. */
export function modelledTtftMs(
  { calibration, ttftFactor }: { calibration: Calibration; ttftFactor: number },
  timing: Timing,
  concurrency: number,
  statistic: TtftStatistic,
): number {
  const typical = modelledTtftSeconds(timing, concurrency, calibration.ttft[statistic === 'mean' ? 'mean' : 'p50']);
  const tail = typeof statistic === 'string' ? 1 : ratioAt(statistic, benchmarkP99Ratio(concurrency));
  const whole = timing.outputTokens * modelledSecondsPerToken(timing, concurrency);
  return 1000 * Math.min(ttftFactor * typical * tail, timing.costs.server.split ? Infinity : whole);
}
