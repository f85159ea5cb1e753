import { groupBy } from '../base/collections';
import type { Curve } from '../catalog/schema';
import type { TtftStatistic } from './calibration';
import { preferredCurve } from './choose-curve';
import { pointAt, secondsPerToken } from './interpolate';
import { latencyOf, loadPointsOf } from './load-points';
import { kvDemand } from './memory';
import { modelledSecondsPerToken, modelledTtftSeconds, type Timing, timingOf } from './timing';
import type { LoadPoint, Workload } from './types';
import type { UnitCosts } from './unit-costs';

/** A measured curve, and what the physical model makes of it. */
export interface Anchor {
  curve: Curve;
  points: LoadPoint[];
  first: LoadPoint;
  last: LoadPoint;
  /** The model at the measured shape. */
  asMeasured: Timing;
  /** The model at the measured prompt and the wanted output length. */
  atWantedOutput: Timing;
}

/** The anchors of one output length, and that length's share of the answer. */
interface Row {
  anchors: Anchor[];
  weight: number;
}

/** Measured curves of one set-up, ready to be read at another workload. */
export interface Scaling {
  rows: Row[];
  wanted: Timing;
}

export interface Share {
  anchor: Anchor;
  weight: number;
}

export const workloadOf = (curve: Curve): Workload => ({
  inputTokens: curve.inputTokens,
  outputTokens: curve.outputTokens,
  sharedPrefixShare: curve.sharedPrefixShare ?? 0,
});

/** The pool was at least large enough for the requests that were past their first token, by Little's law. */
export function provenPoolBytes(curve: Curve, costs: UnitCosts): number {
  let running = 1;
  for (const { concurrency, outputTokPerS, ttftMs } of loadPointsOf(curve)) {
    const waiting = ((outputTokPerS / curve.outputTokens) * (ttftMs.mean ?? ttftMs.p50 ?? 0)) / 1000;
    running = Math.max(running, concurrency - waiting);
  }
  const { shared, perRequest } = kvDemand(costs.kv, workloadOf(curve));
  return shared + running * perRequest;
}

/** The measured output lengths on either side of the wanted one, weighted by nearness. */
function outputWeights(curves: readonly Curve[], wanted: number): [outputTokens: number, weight: number][] {
  let below = 0;
  let above = Infinity;
  for (const { outputTokens } of curves) {
    if (outputTokens <= wanted) below = Math.max(below, outputTokens);
    else above = Math.min(above, outputTokens);
  }
  if (below === 0) return [[above, 1]];
  if (below === wanted || above === Infinity) return [[below, 1]];
  const share = Math.log(wanted / below) / Math.log(above / below);
  return [
    [below, 1 - share],
    [above, share],
  ];
}

/** The preferred curve of each shape: among those that `isWanted`, where any is. */
export function onePerShape(curves: readonly Curve[], isWanted?: (curve: Curve) => boolean): Curve[] {
  const byShape = groupBy(
    curves,
    (curve) => `${curve.inputTokens} ${curve.outputTokens} ${curve.sharedPrefixShare ?? 0}`,
  );
  return [...byShape.values()].map(
    (same) => (isWanted && preferredCurve(same.filter(isWanted))) ?? preferredCurve(same) ?? same[0],
  );
}

/** `curves` has one curve a shape. `costsOf` gives the costs as a curve ran, and `wantedCosts` as the user will. */
export function scalingOf(
  curves: readonly Curve[],
  workload: Workload,
  costsOf: (curve: Curve) => UnitCosts,
  wantedCosts: UnitCosts,
): Scaling {
  let pool = wantedCosts.kvPoolBytes;
  for (const curve of curves) pool = Math.max(pool, provenPoolBytes(curve, costsOf(curve)));

  const rows = outputWeights(curves, workload.outputTokens).map(([outputTokens, weight]) => {
    const anchors: Anchor[] = [];
    for (const curve of curves) {
      if (curve.outputTokens !== outputTokens) continue;
      const points = loadPointsOf(curve);
      const first = points[0];
      const last = points.at(-1);
      if (!first || !last) continue;
      const shape = workloadOf(curve);
      const asMeasured = timingOf(costsOf(curve), shape, pool);
      const atWantedOutput = timingOf(wantedCosts, { ...shape, outputTokens: workload.outputTokens }, pool);
      anchors.push({ curve, points, first, last, asMeasured, atWantedOutput });
    }
    return { anchors, weight };
  });
  return { rows, wanted: timingOf(wantedCosts, workload, pool) };
}

/**
 * Each row's anchors on either side of the wanted prompt, where the sides are judged by modelled time. Reading linearly
 * between them passes through every measurement, and rises with the model wherever the measurements do.
 */
export function sharesAt({ rows, wanted }: Scaling, concurrency: number): Share[] {
  const target = modelledSecondsPerToken(wanted, concurrency);
  const shares: Share[] = [];
  for (const { anchors, weight } of rows) {
    let below: Anchor | undefined;
    let above: Anchor | undefined;
    let low = 0;
    let high = Infinity;
    for (const anchor of anchors) {
      const seconds = modelledSecondsPerToken(anchor.atWantedOutput, concurrency);
      if (seconds <= target && seconds > low) [below, low] = [anchor, seconds];
      if (seconds > target && seconds < high) [above, high] = [anchor, seconds];
    }
    // These weights apply to anchors already moved to the target, hence the factor high / target.
    const upper = below && above ? ((target - low) / (high - low)) * (high / target) : Number(!below);
    if (below && upper < 1) shares.push({ anchor: below, weight: weight * (1 - upper) });
    if (above && upper > 0) shares.push({ anchor: above, weight: weight * upper });
  }
  return shares;
}

/** Past an anchor's ends, the model carries on from the nearer end. */
const nearestPoint = ({ points, first, last }: Anchor, concurrency: number): LoadPoint =>
  pointAt(points, concurrency) ?? (concurrency < first.concurrency ? first : last);

/** Carries every TTFT statistic that an anchor has. `floor` is the least time per token to allow. */
export function scaledPoint(scaling: Scaling, concurrency: number, floor: number): LoadPoint {
  const wantedSeconds = modelledSecondsPerToken(scaling.wanted, concurrency);
  let seconds = 0;
  let isThroughputDerived = false;
  const readings = sharesAt(scaling, concurrency).map(({ anchor, weight }) => {
    const point = nearestPoint(anchor, concurrency);
    seconds += (weight * secondsPerToken(point)) / modelledSecondsPerToken(anchor.asMeasured, point.concurrency);
    isThroughputDerived ||= point.isThroughputDerived;
    const factorOn = (statistic: TtftStatistic) =>
      modelledTtftSeconds(scaling.wanted, concurrency, statistic) /
      modelledTtftSeconds(anchor.asMeasured, point.concurrency, statistic);
    return { weight, ttftMs: point.ttftMs, onMedian: factorOn('p50'), onOthers: factorOn('mean') };
  });

  const ttftMs = latencyOf((statistic) => {
    let total = 0;
    let weights = 0;
    for (const reading of readings) {
      const measured = reading.ttftMs[statistic];
      if (measured === undefined) continue;
      total += reading.weight * (statistic === 'p50' ? reading.onMedian : reading.onOthers) * measured;
      weights += reading.weight;
    }
    return weights > 0 ? total / weights : undefined;
  });
  return {
    concurrency,
    outputTokPerS: concurrency / Math.max(floor, seconds * wantedSeconds),
    ttftMs,
    isThroughputDerived,
  };
}
