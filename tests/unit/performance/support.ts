import { engineById, gpuById, modelById } from '@/lib/catalog/catalog';
import { isTrusted } from '@/lib/performance/published';
import { servingCurveFor } from '@/lib/performance/serving-curve';
import { curvesOfModel } from '@/server/benchmarks';

export const setupOf = (model, gpu, { gpus = 1, engine = 'vllm', precision = 'bf16', kvPrecision = null } = {}) => ({
  model: modelById(model),
  gpu: gpuById(gpu),
  engine: engineById(engine),
  gpusPerReplica: gpus,
  layout: 'tensor-parallel',
  precision,
  kvPrecision,
});

export const shape = (inputTokens, outputTokens, sharedPrefixShare = 0) => ({
  inputTokens,
  outputTokens,
  sharedPrefixShare,
});

export const publishedFor = ({ model, gpu, engine, gpusPerReplica, precision }) =>
  curvesOfModel(model.id).filter(
    (curve) =>
      curve.gpu === gpu.id &&
      curve.engine === engine.id &&
      curve.gpus === gpusPerReplica &&
      curve.precision === precision &&
      isTrusted(curve),
  );

export const served = (setup, workload, curves = publishedFor(setup)) => servingCurveFor(setup, workload, curves);

/** A run of the user's, from `[concurrency, tok/s]` rows. */
export const runOf = (setup, workload, rows) => ({
  source: 'own',
  origin: 'typed',
  model: setup.model.id,
  gpu: setup.gpu.id,
  gpus: setup.gpusPerReplica,
  engine: setup.engine.id,
  precision: setup.precision,
  ...workload,
  points: rows.map(([concurrency, outputTokPerS]) => ({ concurrency, outputTokPerS })),
});
