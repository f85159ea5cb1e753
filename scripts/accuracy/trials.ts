import { groupBy, unique } from '@/lib/base/collections';
import type { Curve } from '@/lib/catalog/schema';
import { estimateAtLoad } from '@/lib/performance/estimate-at-load';
import { Estimator } from '@/lib/performance/estimator';
import { loadPointsOf, ttftAt } from '@/lib/performance/load-points';
import { isTrusted } from '@/lib/performance/published';
import type { Reach } from '@/lib/performance/ranges';
import { workloadOf } from '@/lib/performance/scale';
import { serverOfRun } from '@/lib/performance/server';
import type { Evidence, LoadPoint } from '@/lib/performance/types';
import { fitCalibration, groupsOfCurve, isUntuned, labOf } from './fit';

const FOLDS = 6;

/** One measured point, predicted without the group that it belongs to. */
export interface Outcome {
  group: string;
  curve: Curve;
  concurrency: number;
  /** Null where the point was wrongly ruled out. */
  prediction: {
    evidence: Evidence;
    basis: Curve | null;
    throughputRatio: number;
    ttftRatio: number | null;
    reach: Reach;
  } | null;
}

function predict(group: string, curve: Curve, point: LoadPoint, known: Curve[], estimator: Estimator): Outcome {
  const { concurrency } = point;
  // As a user would ask: without saying how the KV cache was stored.
  const server = { ...serverOfRun(curve), kvPrecision: null };
  const estimate = estimateAtLoad({ server, workload: workloadOf(curve), concurrency }, known, estimator);
  if (estimate.evidence === 'unavailable') return { group, curve, concurrency, prediction: null };
  const statistic = point.ttftMs.p50 === undefined ? 'mean' : 'p50';
  const measuredMs = point.ttftMs[statistic];
  const predictedMs = estimate.point.ttftMs[statistic] ?? ttftAt(estimate.point.ttftMs, 'typical');
  const prediction = {
    evidence: estimate.evidence,
    basis: estimate.basis,
    throughputRatio: estimate.point.outputTokPerS / point.outputTokPerS,
    ttftRatio: measuredMs && predictedMs ? predictedMs / measuredMs : null,
    reach: estimate.reach,
  };
  return { group, curve, concurrency, prediction };
}

export const setupKey = (curve: Curve): string => `${groupsOfCurve(curve).stack} x${curve.gpus}`;

/** What a scorecard row is about, unless it says otherwise. */
export const isTunedSweep = (curve: Curve): boolean => isTrusted(curve) && !isUntuned(curve);

const without = (curve: Curve, hidden: LoadPoint[]): Curve => ({
  ...curve,
  points: curve.points.filter((point) => !hidden.some(({ concurrency }) => concurrency === point.concurrency)),
});

/** Hides points of each curve and predicts them from the rest of it. */
function holdOutPoints(
  curves: readonly Curve[],
  hiddenOf: (points: LoadPoint[], index: number) => LoadPoint[],
): Outcome[] {
  const cases = curves.map((curve, index) => {
    const hidden = hiddenOf(loadPointsOf(curve), index);
    return { curve, hidden, rest: without(curve, hidden) };
  });
  const estimator = new Estimator(fitCalibration(cases.map(({ rest }) => rest)));
  return cases.flatMap(({ curve, hidden, rest }) =>
    hidden.map((point) => predict(setupKey(curve), curve, point, [rest], estimator)),
  );
}

/** Every inner point in turn. Interpolation uses no calibration, so nothing is refitted. */
export function holdOutInnerPoints(curves: readonly Curve[], estimator: Estimator): Outcome[] {
  return curves.flatMap((curve) =>
    loadPointsOf(curve)
      .slice(1, -1)
      .map((point) => predict(setupKey(curve), curve, point, [without(curve, [point])], estimator)),
  );
}

/** Every point that another run also measured. Nothing is modelled, so nothing is refitted. */
export function holdOutReruns(curves: readonly Curve[], estimator: Estimator): Outcome[] {
  return [...groupBy(curves, setupKey)].flatMap(([key, ofSetup]) =>
    ofSetup.flatMap((curve) => {
      const others = ofSetup.filter((other) => other !== curve);
      return loadPointsOf(curve)
        .map((point) => predict(key, curve, point, others, estimator))
        .filter(({ prediction }) => prediction?.evidence === 'measured');
    }),
  );
}

/** The lowest load of every curve, then the highest, then the highest two. */
export function holdOutEnds(curves: readonly Curve[]): Outcome[] {
  const ends: ((points: LoadPoint[]) => LoadPoint[])[] = [
    (points) => points.slice(0, 1),
    (points) => points.slice(-1),
    (points) => points.slice(-2),
  ];
  return ends.flatMap((end) => holdOutPoints(curves, (points) => (points.length >= 3 ? end(points) : [])));
}

export interface GroupTrial {
  groupOf(curve: Curve): string;
  /** A group is tried only if other groups share its parent. Without a parent, each group gets a fit of its own. */
  parentOf?(curve: Curve): string;
  isScored?(curve: Curve): boolean;
}

/** Names of groups that leave together. Groups of one parent go to different folds, so that each keeps its neighbours. */
function foldsOf(scored: readonly Curve[], { groupOf, parentOf }: GroupTrial): string[][] {
  if (!parentOf) return unique(scored.map(groupOf)).map((group) => [group]);
  const groups = [...groupBy(scored, parentOf).values()]
    .map((siblings) => unique(siblings.map(groupOf)))
    .filter((siblings) => siblings.length > 1)
    .flat();
  return Array.from({ length: FOLDS }, (_, fold) => groups.filter((_, index) => index % FOLDS === fold));
}

/** Refits the whole calibration without each fold, then predicts the fold. A group takes its runs of every kind with it. */
export function holdOutGroups(curves: readonly Curve[], trial: GroupTrial): Outcome[] {
  const { groupOf, isScored = isTunedSweep } = trial;
  const byStack = groupBy(curves, (curve) => groupsOfCurve(curve).stack);
  const scored = curves.filter(isScored);
  return foldsOf(scored, trial).flatMap((fold) => {
    const hidden = new Set(fold);
    const isHidden = (curve: Curve) => hidden.has(groupOf(curve));
    const estimator = new Estimator(fitCalibration(curves.filter((curve) => !isHidden(curve))));
    return scored.filter(isHidden).flatMap((curve) => {
      const group = groupOf(curve);
      const known = byStack.get(groupsOfCurve(curve).stack)?.filter((other) => groupOf(other) !== group) ?? [];
      return loadPointsOf(curve).map((point) => predict(group, curve, point, known, estimator));
    });
  });
}

export const MOST_POINTS_PER_LAB = 100;

/** Two labs made nine points in ten, and a user is neither. Points are picked evenly from a lab's slowest to its fastest. */
export function evenedByLab(outcomes: readonly Outcome[]): Outcome[] {
  const ratioOf = ({ prediction }: Outcome) => prediction?.throughputRatio ?? 0;
  return [...groupBy(outcomes, ({ curve }) => labOf(curve)).values()].flatMap((ofLab) => {
    const sorted = ofLab.sort((a, b) => ratioOf(a) - ratioOf(b));
    const count = Math.min(MOST_POINTS_PER_LAB, sorted.length);
    return Array.from(
      { length: count },
      (_, index) => sorted[Math.floor(((index + 0.5) * sorted.length) / count)] as Outcome,
    );
  });
}
