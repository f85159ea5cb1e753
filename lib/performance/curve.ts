import planning from '../../data/planning.json';
import { attentionKindOf } from '../catalog/layer-groups';
import type { Curve } from '../catalog/schema';
import { isOwn } from './choose-curve';
import { type Correction, correctionOf, type Slowdown, slowed } from './correction';
import { hardwareLimitWarning, maxTokPerSPerStream } from './hardware-limit';
import type { LoadSpan } from './operating-point';
import type { Profile } from './profile';
import { ASSUMED_SPREADS, type Extrapolation, spreadOf } from './ranges';
import { type Unavailable, unavailable, type Warning } from './reasons';
import { spansMachines } from './server';
import { asChecked, type Histories, historiesOf, withHistories } from './sessions';
import { contextObstacle, doesNotFit } from './support';
import { modelledSecondsPerToken, type Timing, timingOf } from './timing';
import { modelledTtftMs } from './ttft';
import type { CurvePoint, Evidence, TtftStatistic, Workload } from './types';

/** How a server serves one workload as load rises. */
export interface ServingCurve {
  evidence: Exclude<Evidence, 'interpolated'>;
  /** What we expect, in rising concurrency. Never empty. */
  points: CurvePoint[];
  /** The same at another place in the 80% range: -1 is its slow end, and 1 its fast end. */
  pointsAt(place: number): CurvePoint[];
  /** The nearest run of this set-up. */
  basis: Curve | null;
  /** For an engine that was never run here: the nearest run of the slowest that was. */
  borrowedFrom: Curve | null;
  extrapolation: Extrapolation;
  /** Why it goes no further. */
  endsAt: 'memory' | 'saturation' | 'end-of-curve';
  /** The nearest run lacks the statistic. */
  isTtftEstimated: boolean;
  histories: Histories | null;
  warnings: Warning[];
}

export interface CurveOptions {
  ttftStatistic: TtftStatistic;
  /** The curve holds both ends of this span, even past the pool's size, where requests queue. */
  span?: LoadSpan | null;
  /** With one, the curve keeps to the loads that were run, and to their speed at any shape. */
  pinnedSource?: string | null;
  slowdown?: Slowdown;
}

/** Where curves stop, for each attention rank: few published ones go further. */
export const MOST_CONCURRENCY = 512;
/** A sweep of the user's is carried on to this many times its last load. Their server's own limits are unknown. */
const MOST_OWN_EXTENSION = 4;
/** The fit rests mostly on prompts of under half this length. */
export const LONG_PROMPT_TOKENS = 16_384;
/** A run shows that its own request fitted, not that a slightly longer one does not. */
const FIT_ALLOWANCE = 0.9;

/** Doublings, the loads that were run, the one at which a queue starts, and the ends. */
function loadsOf({ server, anchors }: Profile, timing: Timing, correction: Correction, options: CurveOptions) {
  const { nearest } = correction;
  const { attentionRanks } = server;
  const isBounded = options.pinnedSource || server.split;
  // A run that went past its pool, and queued, keeps that margin.
  const margin = nearest ? Math.max(1, nearest.last.concurrency / nearest.timing.capacity) : 1;
  const whole = (requests: number) => Math.max(1, Math.floor(requests / attentionRanks + 1e-6) * attentionRanks);
  const [unqueued, inPool] = [whole(timing.capacity), whole(timing.capacity * margin)];
  let [least, most] = [1, MOST_CONCURRENCY * attentionRanks];
  if (nearest) {
    const { first, last, run, points, isSaturated } = nearest;
    // One point of the user's is a capacity that they found, not a sweep.
    const isCeiling = isBounded || (isOwn(run) && (isSaturated || points.length === 1));
    if (isCeiling) most = last.concurrency;
    else most = isOwn(run) ? last.concurrency * MOST_OWN_EXTENSION : Math.max(most, last.concurrency);
    least = isBounded ? first.concurrency : Math.min(1, first.concurrency);
  }
  const top = Math.min(most, correction.distance === 0 ? Math.max(inPool, nearest?.last.concurrency ?? 0) : inPool);
  const loads = unqueued >= least && unqueued < top ? [top, unqueued] : [top];
  for (let load = 1; load < top; load *= 2) if (load >= least) loads.push(load);
  for (const { points } of anchors) {
    for (const { concurrency } of points) if (concurrency >= least && concurrency < top) loads.push(concurrency);
  }
  for (const load of options.span ? [options.span.from, options.span.to] : []) {
    if (!isBounded || (load >= least && load <= most)) loads.push(load);
  }
  loads.sort((a, b) => a - b);
  return { loads: loads.filter((load, index) => load !== loads[index - 1]), poolLoad: top < most ? top : null };
}

function extrapolationOf(profile: Profile, workload: Workload, correction: Correction): Extrapolation {
  const { unmeasured, isBorrowed } = profile;
  const nearest = isBorrowed ? null : correction.nearest;
  const distance = isBorrowed ? Infinity : correction.distance;
  // A plan shows a measurement with no range, so each doubt fades in: one token more must not change the hardware.
  const farness = Math.min(1, distance);
  const length = Math.min(1, Math.max(0, Math.log2((2 * workload.inputTokens) / LONG_PROMPT_TOKENS)));
  return {
    unmeasured,
    distance,
    rerunShare: nearest && isOwn(nearest.run) ? 0 : farness,
    novelties: nearest?.settingsDistance === 0 ? [] : profile.novelties,
    longContext: { gap: workload.historyShare ? 'sessions' : 'long-prompt', share: length * farness },
  };
}

function warningsOf(profile: Profile, { inputTokens }: Workload, basis: Curve | null): Warning[] {
  const { server, calibration } = profile;
  const warnings = [...profile.warnings];
  const flag = basis && hardwareLimitWarning(basis, server);
  if (flag) warnings.push(flag);
  const longestTokens = calibration.longestPromptTokens[attentionKindOf(server.model)] ?? 0;
  if (inputTokens > Math.max(longestTokens, basis?.inputTokens ?? 0)) {
    warnings.push({ code: 'beyond-measured-prompts', longestTokens });
  }
  if (!basis && spansMachines(server.gpu, server.gpusPerReplica)) warnings.push({ code: 'multi-node' });
  return warnings;
}

/** A lone request's TTFT is as uncertain as its speed. Under load it is mostly waiting, which is far less certain. */
function moved(point: CurvePoint, place: number, leastSeconds: number): CurvePoint {
  const { concurrency, outputTokPerS, ttftMs, spread } = point;
  const ttftSpread = spread * (planning.ttftSpread - (planning.ttftSpread - 1) / Math.sqrt(Math.max(1, concurrency)));
  return {
    concurrency,
    outputTokPerS: Math.min(outputTokPerS * Math.exp(place * spread), concurrency / leastSeconds),
    ttftMs: ttftMs && ttftMs * Math.exp(-place * ttftSpread),
    spread,
  };
}

/**
 * throughput(load) = physics(server, workload, load) × correction(server, workload, load)
 *
 * Plans, `tokenbill estimate`, the scorecard and the backtest all read this one function.
 */
export function curveOf(profile: Profile, workload: Workload, options: CurveOptions): ServingCurve | Unavailable {
  const { server, costs, obstacle, isBorrowed, anchors } = profile;
  const wasRun = !isBorrowed && anchors.some(({ settingsDistance }) => settingsDistance < 1);
  const { ttftStatistic, pinnedSource, slowdown } = options;
  if (pinnedSource && !wasRun) return unavailable({ code: 'not-measured', pinnedSource });
  const ruledOut = contextObstacle(server, workload) ?? (wasRun ? null : obstacle);
  if (ruledOut) return ruledOut;
  const timing = timingOf(costs, workload);
  if (timing.capacity < costs.server.attentionRanks * (wasRun ? FIT_ALLOWANCE : 1)) return doesNotFit(workload);

  const fromRuns = correctionOf(profile, timing, workload, ttftStatistic, Boolean(pinnedSource));
  const correction = slowdown ? slowed(fromRuns, slowdown) : fromRuns;
  const run = correction.nearest?.run ?? null;
  const basis = isBorrowed ? null : run;
  const extrapolation = extrapolationOf(profile, workload, correction);
  const warnings = warningsOf(profile, workload, basis);
  if (obstacle) warnings.push({ code: 'measured-but-doubted', doubt: obstacle });
  if (slowdown) warnings.push({ code: 'slowed-like-yours', ...slowdown });
  const isFlagged = warnings.some(({ code }) => code === 'exceeds-hardware-limit');
  const leastSeconds = isFlagged || server.draftTokens ? 0 : 1 / maxTokPerSPerStream(server);

  const { loads, poolLoad } = loadsOf(profile, timing, correction, options);
  const isTight = warnings.some(({ code }) => code === 'tight-fit');
  const poolSpread = isTight ? ASSUMED_SPREADS.tightPool : ASSUMED_SPREADS.pool;
  const expected = loads.map((concurrency): CurvePoint => {
    const { timeFactor, ttftFactor, doublingsPastRuns } = correction.at(concurrency);
    const seconds = Math.max(leastSeconds, modelledSecondsPerToken(timing, concurrency) * timeFactor);
    const spread = spreadOf(extrapolation, doublingsPastRuns);
    return {
      concurrency,
      outputTokPerS: Math.min(correction.mostTokPerS, concurrency / seconds),
      ttftMs: ttftFactor && modelledTtftMs(profile, timing, concurrency, ttftStatistic) * ttftFactor,
      spread: spread > 0 && concurrency === poolLoad ? Math.hypot(spread, poolSpread) : spread,
    };
  });

  const modelled = historiesOf(costs, workload);
  const histories = modelled && basis ? asChecked(modelled, basis, workload) : modelled;
  function pointsAt(place: number): CurvePoint[] {
    const points = place === 0 ? expected : expected.map((point) => moved(point, place, leastSeconds));
    // The memory that sessions need is the same doubt on every set-up, so choosing among them picks no lucky one.
    const sessionsPlace = place === planning.expectedPlace ? 0 : place;
    return histories ? withHistories(points, timing, histories, sessionsPlace) : points;
  }
  return {
    evidence: !basis ? 'estimated' : correction.distance === 0 ? 'measured' : 'scaled',
    points: pointsAt(0),
    pointsAt,
    basis,
    borrowedFrom: isBorrowed ? run : null,
    extrapolation,
    endsAt: poolLoad !== null ? 'memory' : correction.nearest?.isSaturated ? 'saturation' : 'end-of-curve',
    isTtftEstimated: correction.isTtftEstimated,
    histories,
    warnings,
  };
}
