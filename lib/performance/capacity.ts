import planning from '../../data/planning.json';
import { scaledLatency } from './load-points';
import { type OperatingPoint, operatingPoint, type Target } from './operating-point';
import { reachOver, widened } from './ranges';
import { type Unavailable, unavailable } from './reasons';
import type { LoadPoint, Range, ServingCurve } from './types';

/** The quantile of its range at which a figure that nobody measured is planned. `npm run scorecard` picks it. */
export const PLANNING = planning;

export type Load = Pick<LoadPoint, 'concurrency' | 'outputTokPerS'>;

/** What one replica can do within a target. */
export interface Capacity {
  /** The curve that it was read from, which may go past the measurements. */
  curve: ServingCurve;
  /** The central figure. */
  point: OperatingPoint;
  /** What a fleet is sized on: a measurement as it is, and anything else at a cautious point of its range. */
  planned: Load;
  /** The 80% range. `low` is null when the slow end misses the target. Null for a measurement. */
  range: { low: Load | null; high: Load } | null;
  /** The end of the measured loads, where the capacity lies beyond it. */
  extendedFrom: number | null;
}

export interface CapacityRules {
  pinnedConcurrency?: number | null;
  mayExtend?: boolean;
  /** How far towards the slow end of its range a figure is planned: 0 is the centre, and 1 that end. */
  shareOfRange?: number;
}

const MAY_MISS = unavailable({ code: 'target-missed', percentile: 'typical' });

/** An extension that adds less than this is not worth giving up a measurement for. */
const LEAST_GAIN = 1.02;

const spanOf = (pinned?: number | null) => (pinned ? { from: pinned, to: pinned } : undefined);

function loadOn(points: readonly LoadPoint[], target: Target, pinned?: number | null): OperatingPoint | Unavailable {
  // Wording a miss costs more than finding it, and these reasons are never shown.
  return operatingPoint(points, target, spanOf(pinned), () => MAY_MISS);
}

/** TTFT misses further than throughput does: by this power of the factor, within a curve and past its end. */
const { ttftSpread, ttftSpreadPastEnd } = PLANNING;

/** A replica that is slower by some factor behaves like this one under a target that is tighter by that factor. */
function loadIfFasterBy(factor: number, points: LoadPoint[], target: Target, pinned?: number | null): Load | null {
  const equivalent: Target = {
    ttftPercentile: target.ttftPercentile,
    ttftMs: target.ttftMs && target.ttftMs * factor ** ttftSpread,
    tokPerSPerUser: target.tokPerSPerUser && target.tokPerSPerUser / factor,
  };
  const point = loadOn(points, equivalent, pinned);
  return 'code' in point ? null : { concurrency: point.concurrency, outputTokPerS: point.outputTokPerS * factor };
}

const higher = <Kind extends Load>(a: Kind, b: Kind | null): Kind => (b && b.outputTokPerS > a.outputTokPerS ? b : a);

const evidenceWhenExtended = ({ evidence }: ServingCurve) => (evidence === 'measured' ? 'scaled' : evidence);

/** Carries a sweep on where it stopped while throughput still rose and the target still held. */
function extendedUp(within: Capacity, target: Target, shareOfRange: number): Capacity | null {
  const { curve, point } = within;
  const last = curve.points.at(-1);
  const isStillRising = last && curve.points.every(({ outputTokPerS }) => outputTokPerS <= last.outputTokPerS);
  if (!isStillRising || point.limitedBy !== 'end-of-curve') return null;
  const beyond = curve.continuation?.('above') ?? [];
  if (beyond.length === 0) return null;

  const ranged = [last, ...beyond].map((each) => ({
    each,
    range: widened(curve.throughputRange, { load: reachOver(Math.log(each.concurrency / last.concurrency)) }),
  }));
  const loadAt = (factorOf: (range: Range) => number): Load | null => {
    const moved = ranged.map(({ each: { concurrency, outputTokPerS, ttftMs, isThroughputDerived }, range }) => {
      const factor = factorOf(range);
      const slowed = scaledLatency(ttftMs, factor ** -ttftSpreadPastEnd);
      return { concurrency, outputTokPerS: outputTokPerS * factor, ttftMs: slowed, isThroughputDerived };
    });
    const load = loadOn(moved, target);
    return 'code' in load ? null : load;
  };
  const planned = loadAt(({ low }) => low ** shareOfRange);
  if (!planned || planned.outputTokPerS < within.planned.outputTokPerS * LEAST_GAIN) return null;

  const points = [...curve.points, ...beyond];
  const central = loadOn(points, target);
  if ('code' in central) return null;
  const slowest = within.range ? within.range.low : point;
  const slow = loadAt(({ low }) => low);
  return {
    curve: { ...curve, evidence: evidenceWhenExtended(curve), points },
    point: central,
    planned,
    range: {
      low: slowest ? higher(slowest, slow) : slow,
      high: higher(
        within.range?.high ?? central,
        loadAt(({ high }) => high),
      ),
    },
    extendedFrom: last.concurrency,
  };
}

function capacityWithin(
  curve: ServingCurve,
  target: Target,
  shareOfRange: number,
  pinned?: number | null,
): Capacity | Unavailable {
  const point = operatingPoint(curve.points, target, spanOf(pinned));
  if ('code' in point) return point;
  const factors = curve.throughputRange;
  const loadAt = (factor: number) => loadIfFasterBy(factor, curve.points, target, pinned);
  const planned = factors ? loadAt(factors.low ** shareOfRange) : point;
  if (!planned) return MAY_MISS;
  const range = factors && { low: loadAt(factors.low), high: loadAt(factors.high) ?? point };
  return { curve, point, planned, range, extendedFrom: null };
}

/** A sweep that starts at a load too high for the target does not show that a lighter load misses it too. */
function extendedDown(curve: ServingCurve, target: Target, shareOfRange: number): Capacity | null {
  const lighter = curve.continuation?.('below') ?? [];
  const [lightest, first] = [lighter[0], curve.points[0]];
  if (!lightest || !first) return null;
  const capacity = capacityWithin(
    {
      ...curve,
      evidence: evidenceWhenExtended(curve),
      points: [...lighter, ...curve.points],
      throughputRange: widened(curve.throughputRange, {
        load: reachOver(Math.log(first.concurrency / lightest.concurrency)),
      }),
    },
    target,
    shareOfRange,
  );
  return 'code' in capacity ? null : { ...capacity, extendedFrom: first.concurrency };
}

export function capacityOf(curve: ServingCurve, target: Target, rules: CapacityRules = {}): Capacity | Unavailable {
  const { pinnedConcurrency: pinned, mayExtend = true, shareOfRange = PLANNING.shareOfRange } = rules;
  const within = capacityWithin(curve, target, shareOfRange, pinned);
  if (pinned || !mayExtend) return within;
  return (
    ('code' in within ? extendedDown(curve, target, shareOfRange) : extendedUp(within, target, shareOfRange)) ?? within
  );
}
