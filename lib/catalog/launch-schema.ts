import { z } from 'zod';
import { precisionSchema } from './schema';

const text = z.string().min(1);
const words = z.array(text);
const byEngine = <Value extends z.ZodType>(value: Value) => z.record(text, value);

const format = z.enum(['bf16', 'fp8', 'modelopt-fp8', 'mxfp8', 'nvfp4', 'mxfp4', 'fp4+fp8', 'int4', 'awq', 'gptq']);

const engineLaunchSchema = z.strictObject({
  /** The checkpoint follows it. */
  command: z.tuple([text], text),
  servedName: text,
  context: text,
  batch: text,
  /** Under DP attention, the batch flag limits each GPU and not the replica. */
  isBatchPerRank: z.boolean().optional(),
  memoryFraction: text,
  /** In these three, `{gpus}` stands for the GPUs of a replica. */
  tensorParallel: words,
  dpAttention: words,
  expertParallel: words,
  always: words.optional(),
  fp8Kv: words,
  /** Flags that turn a BF16 checkpoint into this precision. */
  quantiseAtLoad: z.partialRecord(precisionSchema, words),
  /** Formats that need an NVIDIA GPU of this generation or later. */
  leastComputeCapability: z.partialRecord(format, z.number()),
  /** Formats that the engine does not load as they are published. */
  needsConversion: z.array(format).optional(),
  /** Present where prefix caching is off by default for models with linear attention. */
  hybridPrefixCache: z.strictObject({ flags: words.optional(), note: text.optional() }).optional(),
  /** By GPU architecture, or else by vendor. */
  images: z.record(text, text),
  /** Other images start with a script that sets up their libraries, and that must run. */
  replacesEntrypoint: z.boolean().optional(),
});

/** `data/engine-launch.json`. It lacks the engines that no single command starts. */
export const engineLaunchFileSchema = z.strictObject({
  date: z.iso.date(),
  source: text,
  docsUrls: byEngine(z.url()),
  orchestrators: z.record(text, z.strictObject({ name: text, recipeUrl: z.url() })),
  engines: byEngine(engineLaunchSchema),
});

const checkpointSchema = z.strictObject({
  /** On Hugging Face. Instruction-tuned. */
  id: text,
  precision: precisionSchema,
  format,
  /** Absent means all. */
  engines: words.optional(),
  architectures: words.optional(),
  /** The recipe's, less those that a plan decides: memory, batch size, and the KV precision where there is a choice. */
  flags: byEngine(words).optional(),
  /** The recipe's choice of kernels that only some GPUs have. */
  kernels: z
    .strictObject({ engine: text, architectures: words, env: z.record(text, text), flags: words.optional() })
    .optional(),
  note: text.optional(),
});

const recipeSchema = z.strictObject({
  /** Of two in one precision, the earlier is preferred. */
  checkpoints: z.array(checkpointSchema).min(1),
  parsers: byEngine(z.strictObject({ tools: words.optional(), reasoning: words.optional() })).optional(),
  leastVersion: byEngine(text).optional(),
});

/** `data/launch-recipes.json`. */
export const recipesFileSchema = z.strictObject({ sources: words, models: z.record(text, recipeSchema) });

export type EngineLaunchFile = z.infer<typeof engineLaunchFileSchema>;
export type EngineLaunch = z.infer<typeof engineLaunchSchema>;
export type Checkpoint = z.infer<typeof checkpointSchema>;
export type Recipe = z.infer<typeof recipeSchema>;
