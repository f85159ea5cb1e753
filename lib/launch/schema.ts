import { z } from 'zod';
import { precisionSchema } from '../catalog/schema';
import { FEATURES } from './features';

const text = z.string().min(1);
const words = z.array(text);
const byEngine = <Value extends z.ZodType>(value: Value) => z.record(text, value);

const format = z.enum(['bf16', 'fp8', 'modelopt-fp8', 'mxfp8', 'nvfp4', 'mxfp4', 'fp4+fp8', 'int4', 'awq', 'gptq']);

/** `true` is a switch, and an object is passed as JSON. */
const flagsSchema = z.record(text, z.union([text, z.literal(true), z.record(text, text)]));

const settingsSchema = z.strictObject({
  env: z.record(text, text).optional(),
  flags: flagsSchema.optional(),
  /** For the engine's configuration file. */
  config: z.record(text, z.unknown()).optional(),
});

/** Settings for a server with all of these features. `{name}` stands for one of `valuesOf`. A later rule wins. */
const ruleSchema = settingsSchema.extend({
  when: z.array(z.enum(FEATURES)).optional(),
  model: text.optional(),
  reason: text.optional(),
});

const engineLaunchSchema = z.strictObject({
  /** That of its images. */
  release: text,
  /** The checkpoint follows it. */
  command: z.tuple([text], text),
  servedName: text,
  configFlag: text.optional(),
  rules: z.array(ruleSchema),
  acrossMachines: z.strictObject({
    flags: flagsSchema,
    /** For every machine but the first. */
    workerFlags: flagsSchema.optional(),
    /** Present where MPI starts all machines from the first. */
    mpiWrapper: text.optional(),
  }),
  /** It keeps a session on one attention rank by itself, so a single replica needs no router. */
  routesAmongRanks: z.boolean().optional(),
  /** It sends all turns of a session to one replica and rank. */
  router: z.strictObject({
    command: words,
    /** On PyPI. Absent where the engine's image has it. */
    package: text.optional(),
    sessionHeader: text,
    rules: z.array(ruleSchema),
  }),
  /** Flags that turn a BF16 checkpoint into this precision. */
  quantiseAtLoad: z.partialRecord(precisionSchema, words),
  /** Formats that need an NVIDIA GPU of this generation or later. */
  leastComputeCapability: z.partialRecord(format, z.number()),
  /** Formats that the engine does not load as they are published. */
  needsConversion: z.array(format).optional(),
  /** By GPU architecture, or else by vendor. */
  images: z.record(text, text),
  /** By vendor, for an image that does not start in the folder from which a recipe names its chat template. */
  repositoryFolders: z.record(text, text).optional(),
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

const runSettingsSchema = settingsSchema.extend({
  model: text,
  gpu: text,
  engine: text,
  precision: precisionSchema,
  isSpeculative: z.literal(true).optional(),
  isDpAttention: z.literal(true).optional(),
  /** One of its model's recipe. */
  checkpoint: text,
});

/** `data/launch-runs.json`: how the servers behind some sources' curves were started. */
export const runsFileSchema = z.strictObject({
  source: text,
  sourceIds: words,
  /** Flags that no published script uses with the engine's pinned release. */
  unconfirmed: byEngine(words),
  runs: z.array(runSettingsSchema),
});

export type Flags = z.infer<typeof flagsSchema>;
export type Settings = z.infer<typeof settingsSchema>;
export type Rule = z.infer<typeof ruleSchema>;
export type RunSettings = z.infer<typeof runSettingsSchema>;
export type RunsFile = z.infer<typeof runsFileSchema>;
export type EngineLaunchFile = z.infer<typeof engineLaunchFileSchema>;
export type EngineLaunch = z.infer<typeof engineLaunchSchema>;
export type PublishedCheckpoint = z.infer<typeof checkpointSchema>;
export type Recipe = z.infer<typeof recipeSchema>;
