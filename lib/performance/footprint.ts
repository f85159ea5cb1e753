import { layerGroupsOf, tableParamsOf } from '../catalog/layer-groups';
import { BYTES_PER_VALUE, type KvPrecision, type Precision } from '../catalog/precision';
import type { Model, StoredBytes } from '../catalog/schema';
import type { Server } from './server';

/** With their scales: NVFP4 has 8 bits for 16 values, and AWQ and GPTQ 20 bits for 128. */
export const STORED_BYTES: Record<Precision, number> = { ...BYTES_PER_VALUE, fp4: 0.5625, int4: 0.52 };

export interface WeightBytes {
  total: number;
  /** All routed experts. A step reads those that its batch touches. */
  experts: number;
  /** What every step reads: the rest, less the embedding table. */
  everyStep: number;
}

/** Quantised checkpoints keep the embeddings in 16 bits, and four-bit expert models everything but their experts. */
function storedBytesOf(model: Model, precision: Precision): StoredBytes {
  if (model.storedBytes?.precision === precision) return model.storedBytes;
  const bytes = STORED_BYTES[precision];
  const otherLayers = model.experts && bytes < 1 ? BYTES_PER_VALUE.bf16 : bytes;
  return { precision, experts: bytes, otherLayers, embeddings: BYTES_PER_VALUE.bf16 };
}

export function weightBytes(model: Model, precision: Precision): WeightBytes {
  const stored = storedBytesOf(model, precision);
  let experts = 0;
  let everyStep = tableParamsOf(model) * stored.embeddings;
  let lookedUp = model.tiedEmbeddings ? 0 : everyStep;
  for (const { layers, params, routedParams = 0, tableParams = 0 } of layerGroupsOf(model)) {
    lookedUp += layers * tableParams * stored.embeddings;
    experts += layers * routedParams * stored.experts;
    everyStep += layers * params * stored.otherLayers;
  }
  return { total: everyStep + experts + lookedUp, experts, everyStep };
}

/** Over all of a replica's GPUs, with the weights that each has a copy of. DP attention copies all that mix tokens. */
export function loadedWeightBytes({ model, precision, gpusPerReplica, attentionRanks }: Server): number {
  let copied = 0;
  for (const { kind, layers, params, copiedParams = 0 } of layerGroupsOf(model)) {
    const isWhole = attentionRanks > 1 && kind !== 'dense' && kind !== 'experts';
    copied += layers * (isWhole ? params : copiedParams);
  }
  return (
    weightBytes(model, precision).total + (gpusPerReplica - 1) * copied * storedBytesOf(model, precision).otherLayers
  );
}

/** Unless the user chose: FP8 beside FP8 or FP4 weights on a GPU with FP8 units, as tuned benchmarks run. Else BF16. */
export function kvPrecisionOf({ kvPrecision, precision, gpu }: Server): KvPrecision {
  return kvPrecision ?? ((precision === 'fp8' || precision === 'fp4') && gpu.tflops.fp8 ? 'fp8' : 'bf16');
}
