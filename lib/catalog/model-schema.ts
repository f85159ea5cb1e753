import { z } from 'zod';
import { KV_PRECISIONS } from './precision';
import { count, id, positive, precisionSchema, text } from './value-schemas';

/** What one layer keeps of the tokens that it has seen. */
const cacheSchema = z.strictObject({
  /** Values in one entry. */
  elements: count,
  /** The KV heads that tensor parallelism can split it into. Absent: every GPU holds all of it. */
  heads: count.optional(),
  /** The width of the heads that read it. Absent: the hidden size over the attention heads. */
  headDim: count.optional(),
  /** It keeps only this many of the latest tokens. */
  windowTokens: count.optional(),
  /** Sparse attention reads only this many tokens. */
  readTokens: count.optional(),
  tokensPerEntry: count.optional(),
  /** An entry's size by KV precision, where it has a format of its own. */
  bytes: z.record(z.enum(KV_PRECISIONS), count).optional(),
});

/** Like blocks in several layers. A layer usually has two: one that mixes tokens, and a feed-forward one. */
export const layerGroupSchema = z.strictObject({
  kind: z.enum(['attention', 'latent', 'indexer', 'linear', 'dense', 'experts']),
  layers: count,
  /** The weights of one block that every token uses. */
  params: z.number().nonnegative(),
  /** Those of them that tensor parallelism puts on every GPU. */
  copiedParams: positive.optional(),
  /** All routed experts of one block. */
  routedParams: positive.optional(),
  /** An embedding table of the block's own, which is looked up and not read whole. */
  tableParams: positive.optional(),
  /** The intermediate size of a dense block, or of the shared experts. */
  width: count.optional(),
  /** The routed experts of one block, and the intermediate size of each. */
  experts: z.strictObject({ count, perToken: count, width: count.optional() }).optional(),
  /** The heads with which an indexer scores each entry of its cache. */
  indexHeads: count.optional(),
  cache: cacheSchema.optional(),
  /** What one block holds for a request, whatever its length. */
  stateElements: positive.optional(),
});

const bytesPerWeight = positive.max(4);
/** Mean bytes per weight, scales included. */
const storedBytesSchema = z.strictObject({
  /** The precision that the checkpoint goes by. */
  precision: precisionSchema,
  experts: bytesPerWeight,
  otherLayers: bytesPerWeight,
  embeddings: bytesPerWeight,
  /** The layers' own tables, where they are not stored as the embeddings are. */
  tables: bytesPerWeight.optional(),
});

/** What guesses tokens ahead for speculative decoding. */
const draftSchema = z.strictObject({
  from: z.enum(['built-in', 'maker', 'third-party']),
  /** As vLLM names it. */
  method: z.enum(['mtp', 'eagle3', 'dspark']),
  /** Its Hugging Face id, unless it is built in. */
  checkpoint: z
    .string()
    .regex(/^\w[\w.-]{0,99}\/[\w.-]{1,100}$/)
    .optional(),
});

/** Each field on its own. `modelSchema` also checks them against each other. */
export const modelFieldsSchema = z.strictObject({
  id,
  name: text.max(120),
  huggingFaceId: text.max(200).optional(),
  totalParamsB: positive,
  activeParamsB: positive,
  statedTotalParams: text.optional(),
  statedActiveParams: text.optional(),
  /** As its config counts them. A layer may hold blocks of several groups. */
  layers: count,
  hiddenSize: count,
  attentionHeads: count,
  layerGroups: z.array(layerGroupSchema).min(1).max(200),
  vocabSize: count,
  tiedEmbeddings: z.boolean().optional(),
  maxContextTokens: count,
  nativePrecision: precisionSchema.optional(),
  nativeFormat: text.optional(),
  /** A checkpoint that is not stored as its precision usually is. */
  storedBytes: storedBytesSchema.optional(),
  /** The columns that share a scale, in each precision whose checkpoint has such blocks. A GPU holds only whole ones. */
  blockSizes: z.partialRecord(precisionSchema, count).optional(),
  /** The native precision, or FP8 in place of BF16 where the maker ships it or nothing wider was measured. */
  defaultPrecision: precisionSchema,
  /** GPU architectures whose kernels for this model cannot read an FP8 cache. */
  lacksFp8CacheOn: z.array(text).optional(),
  draft: draftSchema.optional(),
  /** The launch command skips it where the engine can. Elsewhere the pool leaves room for it. */
  hasVisionEncoder: z.boolean().optional(),
  note: text.optional(),
  source: text,
});

/** Where a pasted config differs from the catalogue's model of the same architecture. */
export const checkpointSchema = modelFieldsSchema
  .pick({ maxContextTokens: true, storedBytes: true, blockSizes: true, hasVisionEncoder: true })
  .extend({ draft: draftSchema.nullable() })
  .partial();

export type Model = z.infer<typeof modelFieldsSchema>;
export type LayerGroup = z.infer<typeof layerGroupSchema>;
export type Checkpoint = z.infer<typeof checkpointSchema>;
export type StoredBytes = z.infer<typeof storedBytesSchema>;
