import { depthOf, expertCountOf, layersOfKind, tableParamsOf } from '../catalog/layer-groups';
import { BYTES_PER_VALUE, type KvPrecision, type Precision } from '../catalog/precision';
import type { Model, StoredBytes } from '../catalog/schema';
import { type Server, tensorRanksOf } from './server';

/** With their scales: NVFP4 has 8 bits for 16 values, and AWQ and GPTQ 20 bits for 128. */
export const STORED_BYTES: Record<Precision, number> = { ...BYTES_PER_VALUE, fp4: 0.5625, int4: 0.52 };

/** Assumed for a draft that is not built in: one dense layer of this many times the hidden size squared. */
const SEPARATE_DRAFT_SQUARES = 14;

/** Quantised checkpoints keep the embeddings in 16 bits, and four-bit expert models everything but their experts. */
export function storedBytesOf(model: Model, precision: Precision): StoredBytes {
  if (model.storedBytes?.precision === precision) return model.storedBytes;
  const bytes = STORED_BYTES[precision];
  const otherLayers = bytes < 1 && expertCountOf(model) ? BYTES_PER_VALUE.bf16 : bytes;
  return { precision, experts: bytes, otherLayers, embeddings: BYTES_PER_VALUE.bf16 };
}

/** One copy of the weights. A step reads all of `everyStep`, and those of the routed `experts` that its batch touches. */
export function weightBytes(model: Model, precision: Precision) {
  const stored = storedBytesOf(model, precision);
  const head = tableParamsOf(model) * stored.embeddings;
  let [everyStep, experts, copied, layerTables] = [head, 0, 0, 0];
  for (const { layers, params, copiedParams = 0, routedParams = 0, tableParams = 0 } of model.layerGroups) {
    everyStep += layers * params * stored.otherLayers;
    experts += layers * routedParams * stored.experts;
    copied += layers * copiedParams * stored.otherLayers;
    layerTables += layers * tableParams * (stored.tables ?? stored.embeddings);
  }
  const total = everyStep + experts + layerTables + (model.tiedEmbeddings ? 0 : head);
  return { total, head, everyStep, experts, copied, layerTables };
}

/** Over all of a replica's GPUs. Each attention rank holds all but the routed experts and the layers' own tables. */
export function loadedWeightBytes(server: Server): number {
  const { model, precision, attentionRanks } = server;
  const { total, head, everyStep, experts, copied, layerTables } = weightBytes(model, precision);
  let spread = experts + layerTables;
  let onEachRank = total - spread + (tensorRanksOf(server) - 1) * copied;
  if (server.draftTokens > 0 && model.draft?.checkpoint) {
    onEachRank += SEPARATE_DRAFT_SQUARES * model.hiddenSize ** 2 * BYTES_PER_VALUE.bf16 + head;
  } else if (server.draftTokens > 0) {
    // A built-in head is one more layer. A four-bit copy of a wider model leaves it in 8 bits.
    onEachRank += (everyStep - head) / depthOf(model);
    const narrowing = precision === model.nativePrecision ? 1 : Math.min(1, STORED_BYTES[precision]);
    spread += experts / (layersOfKind(model, 'experts') || 1) / narrowing;
  }
  return spread + attentionRanks * onEachRank;
}

/** Unless the user chose: FP8 beside FP8 or FP4 weights on a GPU with FP8 units, as tuned benchmarks run. Else BF16. */
export function kvPrecisionOf({ model, kvPrecision, precision, gpu }: Server): KvPrecision {
  const readsFp8 = gpu.tflops.fp8 && !model.lacksFp8CacheOn?.includes(gpu.architecture);
  return kvPrecision ?? ((precision === 'fp8' || precision === 'fp4') && readsFp8 ? 'fp8' : 'bf16');
}
