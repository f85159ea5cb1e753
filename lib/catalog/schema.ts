import '../base/zod-config';
import { z } from 'zod';
import { KV_PRECISIONS } from './precision';
import { count, id, positive, precisionSchema, text } from './value-schemas';

export type { Checkpoint, LayerGroup, Model, StoredBytes } from './model-schema';
export { precisionSchema };

/** Some sources give only the month. */
export const dateSchema = z.string().regex(/^\d{4}-(0[1-9]|1[0-2])(-(0[1-9]|[12]\d|3[01]))?$/);

export const sourceSchema = z.strictObject({
  id,
  name: text,
  publisher: text,
  url: z.url(),
  commit: text.optional(),
  licence: text,
  /** Its engines ran under the same conditions, so it may say which is faster. */
  ranksEngines: z.boolean(),
  /** Too thin or too old to size a fleet from. */
  calibrationOnly: z.boolean().optional(),
  /** The source that holds its corrected rows. A scenario that pins this one sees those too. */
  supersededBy: id.optional(),
  /** Its latencies are stored as means, but it does not say what they are. */
  latencyStatisticUnstated: z.boolean().optional(),
  method: text,
  caveats: z.array(text),
});

export const gpuSchema = z.strictObject({
  id,
  name: text,
  vendor: text,
  architecture: text,
  /** As advertised. */
  memoryGb: positive,
  /** What the driver offers a process, in GiB. */
  visibleMemoryGb: positive.optional(),
  bandwidthGbPerS: positive,
  /** Dense, not sparse. A missing format has no hardware support. */
  tflops: z.strictObject({ bf16: positive, fp8: positive.optional(), fp4: positive.optional() }),
  tdpW: positive.optional(),
  interconnect: text.optional(),
  /** One way. */
  interconnectGbPerS: positive.optional(),
  /** GPUs that NVLink or its like joins: a machine, or a rack. Absent where they talk over PCIe. */
  fastLinkGpus: count.optional(),
  /** Beside each GPU in a rented machine: the lower quartile of sellers, each at its smallest machine. */
  hostMemoryGb: positive,
  computeCapability: positive.optional(),
  note: text.optional(),
  source: text,
});

const colour = z.string().regex(/^#[0-9a-f]{6}$/);

export const engineSchema = z.strictObject({
  id,
  name: text,
  colour: z.strictObject({ light: colour, dark: colour }),
  nvidiaOnly: z.boolean().optional(),
  /** Needs a build for each model version. */
  compiled: z.boolean().optional(),
  /** Appears only once the user brings a curve for it. */
  ownCurvesOnly: z.boolean().optional(),
  note: text.optional(),
  /** The hours are assumptions. So is the load time, where `timingSource` is absent: the slowest that was measured. */
  change: z.strictObject({
    buildMinutes: z.number().nonnegative(),
    loadSeconds: positive,
    hoursPerChange: z.number().nonnegative(),
    upkeepHoursPerMonth: z.number().nonnegative(),
  }),
  timingSource: text.optional(),
});

export const latencyMsSchema = z.strictObject({
  mean: positive.optional(),
  p50: positive.optional(),
  p90: positive.optional(),
  p95: positive.optional(),
  p99: positive.optional(),
});

const pointSchema = z.strictObject({
  concurrency: positive,
  /** For the whole replica. */
  outputTokPerS: positive.optional(),
  ttftMs: latencyMsSchema.optional(),
  tpotMs: latencyMsSchema.optional(),
  powerW: positive.optional(),
  /** Where it was not run with the rest of its curve. */
  run: z.strictObject({ date: dateSchema, engineVersion: text.optional() }).optional(),
});

/** One curve of `data/benchmarks/<source>.json`: measurements that differ only in concurrency. */
export const storedCurveSchema = z.strictObject({
  date: dateSchema.optional(),
  model: id,
  checkpoint: text.optional(),
  gpu: id,
  /** GPUs a replica. */
  gpus: count,
  tensorParallel: count.optional(),
  expertParallel: count.optional(),
  /** Absent is tensor parallelism. */
  layout: z.enum(['dp-attention', 'disaggregated']).optional(),
  /** With that layout. `gpus` is then the sum of both sides, and the two parallel sizes are a decode worker's. */
  disaggregated: z
    .strictObject({
      prefillGpus: count,
      decodeGpus: count,
      prefillWorkers: count.optional(),
      decodeWorkers: count.optional(),
      /** On the decode side. */
      dpAttention: z.boolean().optional(),
      orchestrator: text.optional(),
    })
    .optional(),
  /** Absent where the source does not say how its server was configured. */
  tuning: z.enum(['tuned', 'defaults']).optional(),
  /** This many requests were sent at once. Such a run gives peak throughput, and no latency. */
  allAtOnceRequests: count.optional(),
  engine: id,
  engineVersion: text.optional(),
  precision: precisionSchema,
  kvPrecision: z.enum(KV_PRECISIONS).optional(),
  /** `none`, or the method. Absent where the source is silent. */
  speculative: text.optional(),
  /** Tokens drafted in each step of a speculative run, where known. */
  draftTokens: count.optional(),
  prefixCache: z.enum(['on', 'off']).optional(),
  /** The share of each prompt that the run served from the cache. Absent means unique prompts. */
  sharedPrefixShare: z.number().min(0).max(1).optional(),
  inputTokens: positive,
  outputTokens: positive,
  nominalShape: text.optional(),
  note: text.optional(),
  points: z
    .array(pointSchema)
    .min(1)
    .refine(
      (points) => points.every((point, i) => point.concurrency > (points[i - 1]?.concurrency ?? 0)),
      'Points must rise in concurrency',
    ),
});

export const ruleSchema = z.strictObject({
  id,
  situation: text,
  advice: text,
  /** In order of preference. */
  engines: z.array(id).min(1),
  reason: text,
});

/** A published result that is not a curve. */
export const findingSchema = z.strictObject({
  id,
  title: text,
  /** What the source states. What it leaves unstated is said to be so. */
  conditions: text,
  table: z.strictObject({ header: z.array(text), rows: z.array(z.array(text)) }).optional(),
  reading: text,
  credit: text,
  source: id.optional(),
});

export type Finding = z.infer<typeof findingSchema>;
export type Rule = z.infer<typeof ruleSchema>;
export type Source = z.infer<typeof sourceSchema>;
export type Gpu = z.infer<typeof gpuSchema>;
export type Engine = z.infer<typeof engineSchema>;
export type LatencyMs = z.infer<typeof latencyMsSchema>;
export type MeasuredPoint = z.infer<typeof pointSchema>;

export type Curve = z.infer<typeof storedCurveSchema> & {
  /** A source's id, or `own` for the user's. */
  source: string;
  origin: 'published' | 'typed' | 'probed' | 'checked' | 'imported';
  /** Only a check knows these: its replica's layout, and the agent sessions that it carried. */
  ranks?: { attentionRanks: number; contextRanks: number; pipelineStages: number };
  sessions?: number;
};
