import { BYTES_PER_VALUE, type KvPrecision, type Precision } from '../catalog/precision';
import type { Model } from '../catalog/schema';
import type { Setup } from './types';

/** Four-bit formats store a scale for each block of values: half a bit a value at most. */
const STORED_BYTES: Record<Precision, number> = { ...BYTES_PER_VALUE, fp4: 0.5625, int4: 0.5625 };
const LINEAR_STATE_BYTES = 4;

export interface WeightBytes {
  total: number;
  /** All routed experts. A step reads those that its batch touches. */
  experts: number;
  /** What every step reads: the rest, less the embedding table. */
  everyStep: number;
}

export const expertLayersOf = (model: Model): number => (model.experts ? model.layers - model.denseLayers : 0);

/** Quantised checkpoints keep the embeddings in 16 bits, and four-bit expert models everything but their experts. */
export function weightBytes(model: Model, precision: Precision): WeightBytes {
  const params = model.totalParamsB * 1e9;
  const expertParams = Math.min(
    params,
    expertLayersOf(model) * (model.experts ?? 0) * 3 * model.hiddenSize * (model.expertIntermediateSize ?? 0),
  );
  const tableParams = Math.min(model.vocabSize * model.hiddenSize, (params - expertParams) / 2);
  const bytes = STORED_BYTES[precision];
  const otherBytes = expertParams > 0 && bytes < 1 ? BYTES_PER_VALUE.bf16 : bytes;
  const table = tableParams * BYTES_PER_VALUE.bf16;
  const experts = expertParams * bytes;
  const everyStep = (params - expertParams - 2 * tableParams) * otherBytes + table;
  return { total: everyStep + experts + table, experts, everyStep };
}

/** Unless the user chose: FP8 beside FP8 or FP4 weights on a GPU with FP8 units, as tuned benchmarks run. Else BF16. */
export function kvPrecisionOf({ kvPrecision, precision, gpu }: Setup): KvPrecision {
  return kvPrecision ?? ((precision === 'fp8' || precision === 'fp4') && gpu.tflops.fp8 ? 'fp8' : 'bf16');
}

/** Tensor parallelism splits KV heads until each GPU has one, then repeats them. A latent cache is on every GPU. */
export function kvCopies({ model, gpusPerReplica }: Setup): number {
  return model.kvLoraRank ? gpusPerReplica : Math.max(1, gpusPerReplica / model.kvHeads);
}

/** What a replica's cache holds, over all its GPUs. */
export interface KvLayout {
  /** One token in one attention layer. */
  entryBytes: number;
  /** The keys that a sparse-attention indexer adds to that, at one byte a value. */
  indexBytes: number;
  /** One request's linear-attention state, whatever its length. */
  stateBytes: number;
}

export function kvLayoutOf(setup: Setup): KvLayout {
  const { model } = setup;
  const copies = kvCopies(setup);
  return {
    entryBytes: model.kvElementsPerTokenPerLayer * BYTES_PER_VALUE[kvPrecisionOf(setup)] * copies,
    indexBytes: (model.indexHeadDim ?? 0) * copies,
    stateBytes: (model.linearStateElementsPerRequest ?? 0) * LINEAR_STATE_BYTES,
  };
}

/** The cache of one request of this many tokens. A windowed layer keeps its window alone. */
export function kvBytes(model: Model, layout: KvLayout, tokens: number): number {
  const windowed = model.windowedLayers * Math.min(tokens, model.windowTokens ?? tokens);
  return (model.fullAttentionLayers * tokens + windowed) * (layout.entryBytes + layout.indexBytes) + layout.stateBytes;
}
