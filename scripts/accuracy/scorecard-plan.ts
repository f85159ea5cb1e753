import { expertCountOf } from '@/lib/catalog/layer-groups';
import type { Curve } from '@/lib/catalog/schema';
import { ESTIMATOR } from '@/lib/performance/estimator';
import { isTrusted } from '@/lib/performance/published';
import type { Gap } from '@/lib/performance/ranges';
import type { Goal } from '@/lib/performance/scorecard';
import { serverOfRun } from '@/lib/performance/server';
import { groupsOfCurve as groups, isUntuned, labOf } from './fit';
import {
  evenedByLab,
  holdOutEnds,
  holdOutGroups,
  holdOutInnerPoints,
  holdOutReruns,
  isTunedSweep,
  MOST_POINTS_PER_LAB,
  type Outcome,
  setupKey,
} from './trials';

export interface Trial {
  /** A trial that is named after a gap sets that gap's range. */
  id: Gap | 'amd' | 'lab' | 'defaults';
  heldOut: string;
  method: string;
  goals?: Goal[];
  /** Takes plain curves of every kind. */
  run(curves: readonly Curve[]): Outcome[];
}

/** Where no curve is left that may be scaled, the point says nothing about scaling. */
const isNotEstimated = ({ prediction }: Outcome): boolean => prediction?.evidence !== 'estimated';

function isExpertsOnAmd(curve: Curve): boolean {
  const { gpu, model } = serverOfRun(curve);
  return gpu.vendor === 'AMD' && expertCountOf(model) > 0;
}

const HOLDS_80_PERCENT: Goal = { measure: 'rangeCoverage', atLeast: 0.7, atMost: 0.9 };

export const TRIALS: Trial[] = [
  {
    id: 'point',
    heldOut: 'One point of a curve',
    method: 'Interpolated between its neighbours.',
    goals: [{ measure: 'medianThroughputError', atMost: 0.025 }],
    run: (curves) => holdOutInnerPoints(curves.filter(isTunedSweep), ESTIMATOR),
  },
  {
    id: 'load',
    heldOut: 'The end of a curve',
    method: 'The lowest load, or the highest one or two, scaled from the rest of the curve.',
    run: (curves) => holdOutEnds(curves.filter(isTunedSweep)).filter(isNotEstimated),
  },
  {
    id: 'shape',
    heldOut: 'One request shape',
    method: 'Hidden on every set-up of the model, then scaled from the other shapes of the same set-up.',
    goals: [{ measure: 'medianThroughputError', atMost: 0.06 }],
    run: (curves) =>
      holdOutGroups(curves, {
        groupOf: (curve) => `${groups(curve).model} ${curve.inputTokens}/${curve.outputTokens}`,
        parentOf: (curve) => groups(curve).model,
      }).filter(isNotEstimated),
  },
  {
    id: 'gpu-count',
    heldOut: 'One GPU count',
    method: 'Estimated, with other counts of the same model, GPU, engine and precision known.',
    goals: [{ measure: 'medianThroughputError', atMost: 0.05 }],
    run: (curves) => holdOutGroups(curves, { groupOf: setupKey, parentOf: (curve) => groups(curve).stack }),
  },
  {
    id: 'rerun',
    heldOut: 'One run of several',
    method: 'Read off another run of the same set-up, shape and load, made on another date or with other settings.',
    run: (curves) => holdOutReruns(curves.filter(isTunedSweep), ESTIMATOR),
  },
  {
    id: 'engine',
    heldOut: 'An engine or precision',
    method: 'Estimated, with the model known on that GPU under another engine or precision.',
    run: (curves) =>
      holdOutGroups(curves, { groupOf: (curve) => groups(curve).stack, parentOf: (curve) => groups(curve).modelOnGpu }),
  },
  {
    id: 'model-on-gpu',
    heldOut: 'A model on a GPU',
    method: 'Estimated, with the model known on other GPUs.',
    goals: [{ measure: 'medianThroughputError', atMost: 0.18 }],
    run: (curves) =>
      holdOutGroups(curves, { groupOf: (curve) => groups(curve).modelOnGpu, parentOf: (curve) => groups(curve).model }),
  },
  {
    id: 'gpu',
    heldOut: 'A whole GPU',
    method: 'Estimated from its data sheet and from runs on other GPUs.',
    run: (curves) => holdOutGroups(curves, { groupOf: (curve) => curve.gpu, parentOf: () => 'any' }),
  },
  {
    id: 'model',
    heldOut: 'A whole model',
    method: 'Estimated from its architecture and from runs of other models.',
    goals: [{ measure: 'medianThroughputError', atMost: 0.12 }],
    run: (curves) => holdOutGroups(curves, { groupOf: (curve) => groups(curve).model }),
  },
  {
    id: 'amd',
    heldOut: 'An expert model’s set-up on AMD',
    method: 'One model, GPU, engine and precision, hidden at every GPU count and shape.',
    goals: [
      { measure: 'medianThroughputError', atMost: 0.15 },
      { measure: 'bias', atLeast: -0.1, atMost: 0.1 },
      HOLDS_80_PERCENT,
    ],
    run: (curves) =>
      holdOutGroups(curves, {
        groupOf: (curve) => groups(curve).stack,
        parentOf: () => 'any',
        isScored: (curve) => isTunedSweep(curve) && isExpertsOnAmd(curve),
      }),
  },
  {
    id: 'lab',
    heldOut: 'A whole lab',
    method: `Answered from the other labs, on up to ${MOST_POINTS_PER_LAB} points of each. This is the row most like a run of yours.`,
    goals: [
      { measure: 'medianThroughputError', atMost: 0.1 },
      { measure: 'meanTimePerTokenError', atMost: 0.25 },
      HOLDS_80_PERCENT,
    ],
    run: (curves) => evenedByLab(holdOutGroups(curves, { groupOf: labOf })),
  },
  {
    id: 'defaults',
    heldOut: 'Servers on default settings',
    method: 'Answered as if they were tuned. No other row has them.',
    run: (curves) =>
      holdOutGroups(curves, {
        groupOf: (curve) => String(isUntuned(curve)),
        isScored: (curve) => isTrusted(curve) && isUntuned(curve),
      }),
  },
];
