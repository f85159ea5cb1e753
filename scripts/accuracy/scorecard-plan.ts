import type { Curve } from '@/lib/catalog/schema';
import { ESTIMATOR } from '@/lib/performance/estimator';
import type { Gap } from '@/lib/performance/ranges';
import {
  groupsOfCurve as groups,
  holdOutEnds,
  holdOutGroups,
  holdOutInnerPoints,
  holdOutReruns,
  type Outcome,
  setupKey,
} from './trials';

export interface Trial {
  /** A trial that is named after a gap sets that gap's range. */
  id: Gap | 'source';
  heldOut: string;
  method: string;
  target?: { measure: 'medianThroughputError' | 'meanTimePerTokenError'; atMost: number };
  run(curves: readonly Curve[]): Outcome[];
}

/** Where no curve is left that may be scaled, the point says nothing about scaling. */
const isNotEstimated = ({ prediction }: Outcome): boolean => prediction?.evidence !== 'estimated';

export const TRIALS: Trial[] = [
  {
    id: 'point',
    heldOut: 'One point of a curve',
    method: 'Interpolated between its neighbours.',
    target: { measure: 'medianThroughputError', atMost: 0.025 },
    run: (curves) => holdOutInnerPoints(curves, ESTIMATOR),
  },
  {
    id: 'load',
    heldOut: 'The end of a curve',
    method: 'The lowest load, or the highest one or two, scaled from the rest of the curve.',
    run: (curves) => holdOutEnds(curves).filter(isNotEstimated),
  },
  {
    id: 'shape',
    heldOut: 'One request shape',
    method: 'Hidden on every set-up of the model, then scaled from the other shapes of the same set-up.',
    target: { measure: 'medianThroughputError', atMost: 0.06 },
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
    target: { measure: 'medianThroughputError', atMost: 0.05 },
    run: (curves) => holdOutGroups(curves, { groupOf: setupKey, parentOf: (curve) => groups(curve).stack }),
  },
  {
    id: 'rerun',
    heldOut: 'One run of several',
    method: 'Read off another run of the same set-up, shape and load, made on another date or with other settings.',
    run: (curves) => holdOutReruns(curves, ESTIMATOR),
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
    target: { measure: 'medianThroughputError', atMost: 0.18 },
    run: (curves) =>
      holdOutGroups(curves, { groupOf: (curve) => groups(curve).modelOnGpu, parentOf: (curve) => groups(curve).model }),
  },
  {
    id: 'gpu',
    heldOut: 'A whole GPU',
    method: 'Estimated from its data sheet and from runs on other GPUs.',
    run: (curves) => holdOutGroups(curves, { groupOf: (curve) => curve.gpu }),
  },
  {
    id: 'model',
    heldOut: 'A whole model',
    method: 'Estimated from its architecture and from runs of other models.',
    target: { measure: 'meanTimePerTokenError', atMost: 0.25 },
    run: (curves) => holdOutGroups(curves, { groupOf: (curve) => groups(curve).model }),
  },
  {
    id: 'source',
    heldOut: 'A whole source',
    method: 'Answered from the other sources, on whichever rung they allow. This is the row most like a run of yours.',
    target: { measure: 'meanTimePerTokenError', atMost: 0.25 },
    run: (curves) => holdOutGroups(curves, { groupOf: (curve) => curve.source }),
  },
];
