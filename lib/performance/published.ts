import type { Curve } from '../catalog/schema';
import { isAllAtOnce } from './choose-curve';
import { hardwareLimitWarning } from './hardware-limit';
import { loadPointsOf } from './load-points';
import { isSpeculative, serverOfRun } from './server';

/** Tensor-parallel, neither flagged nor speculative, and with a throughput: what `tokenbill estimate` rests on. */
export const isPlain = (curve: Curve): boolean =>
  loadPointsOf(curve).length > 0 &&
  !curve.layout &&
  !isSpeculative(curve) &&
  !hardwareLimitWarning(curve, serverOfRun(curve));

/** A plain run at a fixed concurrency: what calibration rests on. */
export const isTrusted = (curve: Curve): boolean => !isAllAtOnce(curve) && isPlain(curve);
