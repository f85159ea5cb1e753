import { engineById, gpuById, modelById } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import { isAllAtOnce } from './choose-curve';
import { hardwareLimitWarning, isSpeculative } from './hardware-limit';
import { loadPointsOf } from './load-points';
import type { Setup } from './types';

/** The set-up that a published curve ran on. */
export const setupOfCurve = (curve: Curve): Setup => ({
  model: modelById(curve.model),
  engine: engineById(curve.engine),
  gpu: gpuById(curve.gpu),
  gpusPerReplica: curve.gpus,
  layout: curve.layout ?? 'tensor-parallel',
  precision: curve.precision,
  kvPrecision: curve.kvPrecision ?? null,
});

/** Tensor-parallel, neither flagged nor speculative, and with a throughput: what `tokenbill estimate` rests on. */
export const isPlain = (curve: Curve): boolean =>
  loadPointsOf(curve).length > 0 &&
  !curve.layout &&
  !isSpeculative(curve) &&
  !hardwareLimitWarning(curve, setupOfCurve(curve));

/** A plain run at a fixed concurrency: what calibration rests on. */
export const isTrusted = (curve: Curve): boolean => !isAllAtOnce(curve) && isPlain(curve);
