import { canonicalJson } from '../base/collections';
import { engineById, gpuById, modelById } from '../catalog/catalog';
import type { KvPrecision, Precision } from '../catalog/precision';
import type { Curve, Engine, Gpu, Model } from '../catalog/schema';

export type Split = NonNullable<Curve['disaggregated']>;

/** One replica. Memory, timing, the published runs and the launch command all read this one value. */
export interface Server {
  model: Model;
  engine: Engine;
  gpu: Gpu;
  /** Attention ranks × tensor-parallel size × pipeline stages. */
  gpusPerReplica: number;
  precision: Precision;
  /** Null leaves it to `kvPrecisionOf`. */
  kvPrecision: KvPrecision | null;
  /** 1 is plain tensor parallelism. More is DP attention, with the experts spread over all GPUs. */
  attentionRanks: number;
  /** The GPUs over which one request's cache is divided. It adds no GPUs. */
  contextRanks: number;
  pipelineStages: number;
  /** 0 is no speculation. */
  draftTokens: number;
  /** Host memory for idle histories, over the whole replica. */
  offloadBytes: number;
  /** Separate GPUs for prefill and decode, as some run had them. */
  split?: Split;
  /** The value of the engine's memory flag. Absent: its default. */
  memoryFraction?: number;
}

/** Tensor parallelism and nothing else. */
export const PLAIN = { attentionRanks: 1, contextRanks: 1, pipelineStages: 1, draftTokens: 0, offloadBytes: 0 };

export const LAYOUTS = [
  'tensor-parallel',
  'dp-attention',
  'context-parallel',
  'pipeline-parallel',
  'disaggregated',
] as const;
export type Layout = (typeof LAYOUTS)[number];

export function layoutOf({ split, attentionRanks, contextRanks, pipelineStages }: Server): Layout {
  if (split) return 'disaggregated';
  if (attentionRanks > 1) return 'dp-attention';
  if (contextRanks > 1) return 'context-parallel';
  return pipelineStages > 1 ? 'pipeline-parallel' : 'tensor-parallel';
}

/** The GPUs that share the attention of one layer. */
export const tensorRanksOf = ({ gpusPerReplica, attentionRanks, pipelineStages }: Server): number =>
  gpusPerReplica / attentionRanks / pipelineStages;

export const GPUS_PER_MACHINE = 8;

/** So many of these GPUs talk over the network, not over one machine's or one rack's own links. */
export const spansMachines = (gpu: Gpu, gpus: number): boolean => gpus > (gpu.fastLinkGpus ?? GPUS_PER_MACHINE);

export const isSpeculative = (run: Curve): boolean => run.speculative !== undefined && run.speculative !== 'none';

/** The most common length in published runs, for those that do not give theirs. */
export const USUAL_DRAFT_TOKENS = 3;

/** The server that made a run. */
export const serverOfRun = (run: Curve, model = modelById(run.model)): Server => ({
  ...PLAIN,
  model,
  engine: engineById(run.engine),
  gpu: gpuById(run.gpu),
  gpusPerReplica: run.gpus,
  precision: run.precision,
  kvPrecision: run.kvPrecision ?? null,
  attentionRanks: run.layout === 'dp-attention' ? run.gpus : 1,
  draftTokens: isSpeculative(run) ? (run.draftTokens ?? USUAL_DRAFT_TOKENS) : 0,
  split: run.disaggregated,
  ...run.ranks,
});

/** Whether a run had this server's engine, GPU count and kind of attention. Its other settings may differ. */
export const isSameSetup = (
  run: Curve,
  { engine, gpusPerReplica, attentionRanks, contextRanks, pipelineStages, split }: Server,
): boolean =>
  run.engine === engine.id &&
  run.gpus === gpusPerReplica &&
  pipelineStages === (run.ranks?.pipelineStages ?? 1) &&
  contextRanks === (run.ranks?.contextRanks ?? contextRanks) &&
  (run.layout === 'dp-attention') === attentionRanks > 1 &&
  (run.disaggregated && split
    ? canonicalJson(run.disaggregated) === canonicalJson(split)
    : run.disaggregated === split);
