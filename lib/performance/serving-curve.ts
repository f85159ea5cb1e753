import type { Curve } from '../catalog/schema';
import { isMeasuredAt, preferredCurve } from './choose-curve';
import { hardwareLimitWarning } from './hardware-limit';
import { loadPointsOf } from './load-points';
import { type ServingCurve, type Setup, type Unavailable, unavailable, type Workload } from './types';

/** What is known about the chosen model. Every curve here may be used, and has at least one load point. */
export interface Measurements {
  /** Curves of this very GPU, GPU count, engine and precision, at any shape. */
  ofSetup: readonly Curve[];
  /** All of the model's curves. The same array for every set-up of one plan. */
  ofModel: readonly Curve[];
}

/** One given curve at the user's workload. */
export function curveAtWorkload(curve: Curve, setup: Setup, workload: Workload): ServingCurve | Unavailable {
  if (!isMeasuredAt(curve, workload))
    return unavailable('shape-not-measured', 'Measured at other request shapes only.');
  const warning = hardwareLimitWarning(curve, setup);
  return {
    evidence: 'measured',
    points: loadPointsOf(curve),
    basis: curve,
    throughputRange: null,
    warnings: warning ? [warning] : [],
  };
}

/** The best evidence for how a set-up serves a workload, or why there is none. */
export function servingCurveFor(setup: Setup, workload: Workload, known: Measurements): ServingCurve | Unavailable {
  const curve = preferredCurve(known.ofSetup.filter((other) => isMeasuredAt(other, workload))) ?? known.ofSetup[0];
  return curve ? curveAtWorkload(curve, setup, workload) : unavailable('not-measured', 'Nobody measured this set-up.');
}
