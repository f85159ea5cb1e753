import { engineById, gpuById, modelById } from '@/lib/catalog/catalog';
import { isTrusted } from '@/lib/performance/published';
import { PLAIN } from '@/lib/performance/server';
import { servingCurveFor } from '@/lib/performance/serving-curve';
import { curvesOfModel } from '@/server/benchmarks';

export const setupOf = (model, gpu, { gpus = 1, engine = 'vllm', precision = 'bf16', kvPrecision = null } = {}) => ({
  model: modelById(model),
  gpu: gpuById(gpu),
  engine: engineById(engine),
  gpusPerReplica: gpus,
  ...PLAIN,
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

export const served = (server, workload, curves = publishedFor(server)) => servingCurveFor(server, workload, curves);

/** A run of the user's, from `[concurrency, tok/s]` rows. */
export const runOf = (server, workload, rows) => ({
  source: 'own',
  origin: 'typed',
  model: server.model.id,
  gpu: server.gpu.id,
  gpus: server.gpusPerReplica,
  engine: server.engine.id,
  precision: server.precision,
  ...workload,
  points: rows.map(([concurrency, outputTokPerS]) => ({ concurrency, outputTokPerS })),
});
