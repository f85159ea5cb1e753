import { headDimOf, layerGroupsOf, tableParamsOf } from '../catalog/layer-groups';
import { BYTES_PER_VALUE, type KvPrecision, type Precision } from '../catalog/precision';
import type { Model, StoredBytes } from '../catalog/schema';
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

/** Quantised checkpoints keep the embeddings in 16 bits, and four-bit expert models everything but their experts. */
function storedBytesOf(model: Model, precision: Precision): StoredBytes {
  if (model.storedBytes && precision === model.nativePrecision) return model.storedBytes;
  const bytes = STORED_BYTES[precision];
  const otherLayers = model.experts && bytes < 1 ? BYTES_PER_VALUE.bf16 : bytes;
  return { experts: bytes, otherLayers, embeddings: BYTES_PER_VALUE.bf16 };
}

export function weightBytes(model: Model, precision: Precision): WeightBytes {
  const stored = storedBytesOf(model, precision);
  let experts = 0;
  let everyStep = tableParamsOf(model) * stored.embeddings;
  const inputTable = model.tiedEmbeddings ? 0 : everyStep;
  for (const { layers, params, routedParams = 0 } of layerGroupsOf(model)) {
    experts += layers * routedParams * stored.experts;
    everyStep += layers * params * stored.otherLayers;
  }
  return { total: everyStep + experts + inputTable, experts, everyStep };
}

/** Unless the user chose: FP8 beside FP8 or FP4 weights on a GPU with FP8 units, as tuned benchmarks run. Else BF16. */
export function kvPrecisionOf({ kvPrecision, precision, gpu }: Setup): KvPrecision {
  return kvPrecision ?? ((precision === 'fp8' || precision === 'fp4') && gpu.tflops.fp8 ? 'fp8' : 'bf16');
}

/** Tensor parallelism splits KV heads until each GPU has one, then repeats them. A latent cache is on every GPU. */
const copiesOf = (heads: number | undefined, gpus: number): number => Math.max(1, gpus / (heads ?? 1));

/** Of the cache that is repeated most. */
export const kvCopies = ({ model, gpusPerReplica }: Setup): number =>
  Math.max(1, ...layerGroupsOf(model).map(({ cache }) => (cache ? copiesOf(cache.heads, gpusPerReplica) : 1)));

/** The cache of one group of layers, over all of a replica's GPUs. */
interface CacheLayout {
  bytesPerToken: number;
  /** The most tokens of one request that it keeps, and that one step reads. */
  keptTokens: number;
  readTokens: number;
  /** Its work on one pair of prompt tokens, where a plain layer's is 1. */
  pairWeight: number;
}

export interface KvLayout {
  caches: CacheLayout[];
  /** One request's linear-attention state, whatever its length. */
  stateBytes: number;
}

export function kvLayoutOf(setup: Setup): KvLayout {
  const { model, gpusPerReplica } = setup;
  const precision = kvPrecisionOf(setup);
  const layout: KvLayout = { caches: [], stateBytes: 0 };
  for (const { kind, layers, cache, stateElements = 0 } of layerGroupsOf(model)) {
    layout.stateBytes += layers * stateElements * LINEAR_STATE_BYTES;
    if (!cache) continue;
    const {
      elements,
      heads,
      bytes,
      headDim,
      tokensPerEntry = 1,
      windowTokens = Infinity,
      readTokens = windowTokens,
    } = cache;
    const entries = layers / tokensPerEntry;
    const entryBytes = bytes?.[precision] ?? elements * BYTES_PER_VALUE[precision];
    layout.caches.push({
      bytesPerToken: entries * entryBytes * copiesOf(heads, gpusPerReplica),
      keptTokens: windowTokens,
      readTokens,
      pairWeight: kind === 'indexer' ? 0 : entries * (headDim ? headDim / headDimOf(model) : 1),
    });
  }
  return layout;
}

/** The cache of one request of this many tokens. */
export function kvBytes({ caches, stateBytes }: KvLayout, tokens: number): number {
  let bytes = stateBytes;
  for (const { bytesPerToken, keptTokens } of caches) bytes += bytesPerToken * Math.min(tokens, keptTokens);
  return bytes;
}
