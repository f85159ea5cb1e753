import { engineById, gpuById, modelById } from '@/lib/catalog/catalog';
import { isFlagged, isPlannedOn } from '@/lib/options/evidence';
import { curveOf } from '@/lib/performance/curve';
import { estimateAt } from '@/lib/performance/estimate';
import { profileOf } from '@/lib/performance/profile';
import { PLAIN } from '@/lib/performance/server';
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

/** The runs of a server's model that a plan uses by default. */
export const publishedFor = ({ model }) =>
  curvesOfModel(model.id).filter((run) => isPlannedOn(run) && !isFlagged(run, model));

export const served = (server, workload, runs = publishedFor(server)) =>
  curveOf(profileOf(server, runs), workload, { ttftStatistic: 'typical' });

/** Undefined where the server cannot run the workload. */
export const pointAt = (server, workload, concurrency, runs = publishedFor(server)) =>
  estimateAt(profileOf(server, runs), workload, concurrency, 'typical').point;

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

/** An invented replica. A step takes 10 ms, and 0.05 ms for each request. A token caches 1 kB, and takes 0.1 ms to prefill. */
export const roundCosts = (costs = {}, server = PLAIN) => ({
  server,
  kv: {
    caches: [{ bytesPerToken: 1000, readTokens: Infinity }],
    stateBytes: 0,
    windowTokens: 0,
    claims: [{ perToken: 1000, perWindowToken: 0, fixed: 0 }],
  },
  kvPoolBytes: 1e9,
  lanes: 1,
  expertShare: 0,
  fixed: 0.002,
  weights: 0.008,
  experts: 0,
  batchGrowth: 0,
  decodeRequest: 5e-5,
  kvByte: 1e-10,
  prefillRequest: 0,
  prefillToken: 1e-4,
  rankPrefillToken: 1e-4,
  pairs: [],
  ...costs,
});
