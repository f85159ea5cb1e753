import { groupBy, unique } from '@/lib/base/collections';
import type { Curve } from '@/lib/catalog/schema';
import { isPlannedOn } from '@/lib/options/evidence';
import { CALIBRATION, type Calibration } from '@/lib/performance/calibration';
import { estimateAt } from '@/lib/performance/estimate';
import { ttftAt } from '@/lib/performance/load-points';
import { profileOf } from '@/lib/performance/profile';
import type { Extrapolation } from '@/lib/performance/ranges';
import { isUnavailable } from '@/lib/performance/reasons';
import type { Evidence, LoadPoint } from '@/lib/performance/types';
import { fitCalibration, groupsOfSeries } from './fit';
import type { Series } from './series';

const FOLDS = 6;

/** One measured point, predicted without the group that it belongs to. */
export interface Outcome {
  group: string;
  series: Series;
  concurrency: number;
  /** Null where the point was wrongly ruled out. */
  prediction: {
    evidence: Evidence;
    throughputRatio: number;
    ttftRatio: number | null;
    extrapolation: Extrapolation;
    doublingsPastRuns: number;
  } | null;
}

/** All that the product would know, had only these series been published. */
export interface Knowledge {
  calibration: Calibration;
  runsOf(series: Series): readonly Curve[];
}

const NO_RUNS: Curve[] = [];

export function knowledgeOf(
  known: readonly Series[],
  calibration = { ...CALIBRATION, ...fitCalibration(known) },
): Knowledge {
  const usable = known.filter(({ curve }) => curve && isPlannedOn(curve));
  const byFamily = groupBy(usable, (series) => groupsOfSeries(series).model);
  const runs = new Map([...byFamily].map(([family, same]) => [family, same.flatMap(({ curve }) => curve ?? [])]));
  return { calibration, runsOf: (series) => runs.get(groupsOfSeries(series).model) ?? NO_RUNS };
}

function predict(group: string, series: Series, points: readonly LoadPoint[], knowledge: Knowledge): Outcome[] {
  // As a user would ask: without saying how the KV cache was stored.
  const profile = profileOf({ ...series.server, kvPrecision: null }, knowledge.runsOf(series), knowledge.calibration);
  return points.map(({ concurrency, outputTokPerS, ttftMs }) => {
    const statistic = ttftMs.p50 === undefined ? 'mean' : 'typical';
    const estimate = estimateAt(profile, series.workload, concurrency, statistic);
    if (isUnavailable(estimate)) return { group, series, concurrency, prediction: null };
    const { evidence, point, curve, doublingsPastRuns } = estimate;
    const measuredMs = ttftAt(ttftMs, statistic);
    const prediction = {
      evidence,
      throughputRatio: point.outputTokPerS / outputTokPerS,
      ttftRatio: measuredMs && point.ttftMs && point.ttftMs / measuredMs,
      extrapolation: curve.extrapolation,
      doublingsPastRuns,
    };
    return { group, series, concurrency, prediction };
  });
}

export const setupOf = (series: Series): string => `${groupsOfSeries(series).stack} x${series.server.gpusPerReplica}`;

export const isSoundSweep = ({ kind, tuning }: Series): boolean => kind === 'sweep' && tuning !== 'defaults';

export const isPlain = ({ server }: Series): boolean => server.attentionRanks === 1 && server.draftTokens === 0;

/** What a scorecard row is about, unless it says otherwise. */
export const isTunedSweep = (series: Series): boolean => isSoundSweep(series) && isPlain(series);

function without(series: Series, hidden: readonly LoadPoint[]): Series {
  const isKept = ({ concurrency }: { concurrency: number }) =>
    hidden.every((point) => point.concurrency !== concurrency);
  const { curve, points } = series;
  return {
    ...series,
    points: points.filter(isKept),
    curve: curve && { ...curve, points: curve.points.filter(isKept) },
  };
}

/** Hides some points of each sweep, refits, and predicts them from the rest of that sweep. */
export function holdOutPoints(all: readonly Series[], hiddenOf: (points: LoadPoint[]) => LoadPoint[]): Outcome[] {
  const cases = all.map((series) => {
    const hidden = isTunedSweep(series) && series.points.length >= 3 ? hiddenOf(series.points) : [];
    return { series, hidden, rest: hidden.length > 0 ? without(series, hidden) : series };
  });
  const { calibration } = knowledgeOf(cases.map(({ rest }) => rest));
  return cases.flatMap(({ series, hidden, rest }) =>
    hidden.length > 0 ? predict(setupOf(series), series, hidden, knowledgeOf([rest], calibration)) : [],
  );
}

/** Every point that another run also measured. That run is returned as it is, so nothing is refitted. */
export function holdOutReruns(all: readonly Series[]): Outcome[] {
  return [...groupBy(all.filter(isTunedSweep), setupOf)].flatMap(([setup, ofSetup]) =>
    ofSetup.flatMap((series) => {
      const others = knowledgeOf(
        ofSetup.filter((other) => other !== series),
        CALIBRATION,
      );
      return predict(setup, series, series.points, others).filter(
        ({ prediction }) => prediction?.evidence === 'measured',
      );
    }),
  );
}

export interface GroupTrial {
  /** Null for a series that is never hidden. */
  groupOf(series: Series): string | null;
  /** A group is tried only if other groups share its parent. Without a parent, each group gets a fit of its own. */
  parentOf?(series: Series): string;
  isScored?(series: Series): boolean;
}

/** Groups that leave together. Groups of one parent go to different folds, so that each keeps its neighbours. */
function groupsByFold(scored: readonly Series[], { groupOf, parentOf }: GroupTrial): (string | null)[][] {
  if (!parentOf) return unique(scored.map(groupOf)).map((group) => [group]);
  const groups = [...groupBy(scored, parentOf).values()]
    .map((siblings) => unique(siblings.map(groupOf)))
    .filter((siblings) => siblings.length > 1)
    .flat();
  return Array.from({ length: FOLDS }, (_, fold) => groups.filter((_, index) => index % FOLDS === fold));
}

/** The scored series of each fold, and the whole calibration refitted without it. A group takes its runs of every kind with it. */
export function foldsOf(all: readonly Series[], trial: GroupTrial): { hidden: Series[]; knowledge: Knowledge }[] {
  const scored = all.filter(trial.isScored ?? isTunedSweep);
  return groupsByFold(scored, trial).map((groups) => {
    const isHidden = (series: Series) => groups.includes(trial.groupOf(series));
    return { hidden: scored.filter(isHidden), knowledge: knowledgeOf(all.filter((series) => !isHidden(series))) };
  });
}

export const holdOutGroups = (all: readonly Series[], trial: GroupTrial): Outcome[] =>
  foldsOf(all, trial).flatMap(({ hidden, knowledge }) =>
    hidden.flatMap((series) => predict(`${trial.groupOf(series)}`, series, series.points, knowledge)),
  );

export const MOST_POINTS_PER_LAB = 100;

/** Two labs made nine points in ten, and a user is neither. Points are picked evenly from a lab's slowest to its fastest. */
export function evenedByLab(outcomes: readonly Outcome[]): Outcome[] {
  const ratioOf = ({ prediction }: Outcome) => prediction?.throughputRatio ?? 0;
  return [...groupBy(outcomes, ({ series }) => series.lab).values()].flatMap((ofLab) => {
    const sorted = ofLab.sort((a, b) => ratioOf(a) - ratioOf(b));
    const count = Math.min(MOST_POINTS_PER_LAB, sorted.length);
    return Array.from(
      { length: count },
      (_, index) => sorted[Math.floor(((index + 0.5) * sorted.length) / count)] as Outcome,
    );
  });
}
