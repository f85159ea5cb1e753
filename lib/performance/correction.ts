import { mean } from '../base/statistics';
import { type Anchor, doublingsPast, neighboursOf, shapeDistance, timeErrorAt } from './anchors';
import { isCheck, isOwn } from './choose-curve';
import { mix } from './interpolate';
import { ttftAt } from './load-points';
import type { Profile } from './profile';
import type { Timing } from './timing';
import { measuredTtftMs, modelledTtftMs } from './ttft';
import type { TtftStatistic, Workload } from './types';

/** What the runs of a set-up add to the fitted model, for one workload. */
export interface Correction {
  nearest: Anchor | null;
  /** To the nearest. 0 at a run's own shape and settings, and infinite without a run. */
  distance: number;
  isTtftEstimated: boolean;
  mostTokPerS: number;
  /** `ttftFactor` is null where the user's own runs give no TTFT. */
  at(concurrency: number): { timeFactor: number; ttftFactor: number | null; doublingsPastRuns: number };
}

/** At this distance, a published run keeps half its say. The fit, which knows other runs too, has the rest. */
const HALF_SAY_DISTANCE = 4;
/** Acceptance that the user states was not that of any run. */
const STATED_ACCEPTANCE_DISTANCE = 0.3;

const AS_FITTED = { timeFactor: 1, ttftFactor: 1, doublingsPastRuns: 0 };
const NO_RUNS: Correction = {
  nearest: null,
  distance: Infinity,
  isTtftEstimated: true,
  mostTokPerS: Infinity,
  at: () => AS_FITTED,
};

/** The logarithm of measured over modelled TTFT. */
function ttftErrorAt(profile: Profile, anchor: Anchor, concurrency: number, statistic: TtftStatistic): number {
  const load = Math.min(anchor.last.concurrency, Math.max(anchor.first.concurrency, concurrency));
  const { from, to, share } = neighboursOf(anchor, load);
  const measuredMs = mix(measuredTtftMs(from, statistic) ?? 0, measuredTtftMs(to, statistic) ?? 0, share);
  return measuredMs && Math.log(measuredMs / modelledTtftMs(profile, anchor.timing, load, statistic));
}

/** A split deployment's GPUs cannot change sides, so its prefill does no more work per second than it did in the run. */
function prefillLimitTokPerS({ points, timing: asRun }: Anchor, timing: Timing): number {
  const requestsPerS = Math.max(...points.map(({ outputTokPerS }) => outputTokPerS)) / asRun.outputTokens;
  return ((requestsPerS * asRun.prefill) / timing.prefill) * timing.outputTokens;
}

/**
 * Each run's ratio to the fitted model, weighted by the inverse square of its distance in shape and load. So the curve
 * passes through every measurement, moves smoothly between them, and returns to the fit far from all.
 */
export function correctionOf(
  profile: Profile,
  timing: Timing,
  workload: Workload,
  ttftStatistic: TtftStatistic,
  isSourcePinned: boolean,
): Correction {
  const { server, anchors } = profile;
  const stated = server.draftTokens > 0 && workload.draftAcceptance !== undefined;
  const placed = anchors.map((anchor) => {
    const settings = anchor.settingsDistance + (stated && !isOwn(anchor.run) ? STATED_ACCEPTANCE_DISTANCE : 0);
    const distance = settings + anchor.shapeScale * shapeDistance(anchor.run, workload);
    const hasTtft = anchor.points.every((point) => ttftAt(point.ttftMs, 'typical') !== null);
    return { anchor: distance === 0 ? { ...anchor, timing } : anchor, distance, hasTtft };
  });
  const [closest] = placed.sort((a, b) => a.distance - b.distance);
  if (!closest) return NO_RUNS;
  const { anchor: nearest, distance } = closest;
  const isTrusted = isOwn(nearest.run) || isSourcePinned || server.split;
  // A sweep has no bursts, so it must not lift a capacity that was found with them.
  const counted = isCheck(nearest.run) ? [closest] : placed;
  const withoutTtft = isOwn(nearest.run) ? null : 1;

  function at(concurrency: number) {
    const time = { total: 0, weights: 0 };
    const ttft = { total: 0, weights: 0 };
    for (const { anchor, distance, hasTtft } of counted) {
      const weight = 1 / (distance + doublingsPast(anchor, concurrency) + 1e-9) ** 2;
      time.total += weight * timeErrorAt(anchor, concurrency);
      time.weights += weight;
      if (!hasTtft) continue;
      ttft.total += weight * ttftErrorAt(profile, anchor, concurrency, ttftStatistic);
      ttft.weights += weight;
    }
    const doublingsPastRuns = doublingsPast(nearest, concurrency);
    // A ceiling holds however far the load goes past it.
    const away = Math.hypot(distance, nearest.isSaturated ? 0 : doublingsPastRuns);
    const say = isTrusted ? 1 : 1 / (1 + (away / HALF_SAY_DISTANCE) ** 2);
    return {
      timeFactor: Math.exp((say * time.total) / time.weights),
      ttftFactor: ttft.weights ? Math.exp((say * ttft.total) / ttft.weights) : withoutTtft,
      doublingsPastRuns,
    };
  }
  return {
    nearest,
    distance,
    isTtftEstimated: nearest.points.some((point) => ttftAt(point.ttftMs, ttftStatistic) === null),
    mostTokPerS: server.split ? prefillLimitTokPerS(nearest, timing) : Infinity,
    at,
  };
}

/** How many times as slow as the fitted model some runs were. Never below 1. */
export interface Slowdown {
  timeFactor: number;
  ttftFactor: number;
}

export function slowdownOf(profile: Profile): Slowdown {
  const factorOf = (errorAt: (anchor: Anchor, concurrency: number) => number) => {
    const errors = profile.anchors.flatMap((anchor) =>
      anchor.points.map((point) => errorAt(anchor, point.concurrency)),
    );
    return Math.max(1, Math.exp(mean(errors) ?? 0));
  };
  return {
    timeFactor: factorOf(timeErrorAt),
    ttftFactor: factorOf((anchor, concurrency) => ttftErrorAt(profile, anchor, concurrency, 'typical')),
  };
}

/** The user's own runs then count in place of faster published ones, and no figure is a measurement. */
export const slowed = (correction: Correction, slowdown: Slowdown): Correction => ({
  ...correction,
  distance: Infinity,
  at(concurrency) {
    const { timeFactor, ttftFactor } = correction.at(concurrency);
    return {
      timeFactor: Math.max(timeFactor, slowdown.timeFactor),
      ttftFactor: Math.max(ttftFactor ?? 1, slowdown.ttftFactor),
      doublingsPastRuns: 0,
    };
  },
});
