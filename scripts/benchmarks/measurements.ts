// Published figures that are not curves. They fit and score the model, and are never shown as measurements.
import { z } from 'zod';
import agentRuns from '@/data/agent-runs.json';
import draftAcceptance from '@/data/draft-acceptance.json';
import longPrompts from '@/data/long-prompts.json';
import sparseAttentionKernels from '@/data/sparse-attention-kernels.json';
import { KV_PRECISIONS } from '@/lib/catalog/precision';
import { dateSchema, latencyMsSchema, precisionSchema } from '@/lib/catalog/schema';

const text = z.string().min(1);
const count = z.int().positive();
const positive = z.number().positive();
const share = z.number().min(0).max(1);
const pointsOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.array(z.strictObject(shape)).min(1);

/** So many like servers, each of `gpus` GPUs. */
const serversSchema = z.strictObject({
  count,
  gpus: count,
  attentionRanks: count,
  contextRanks: count,
  pipelineStages: count,
});

/** Multi-turn sessions under load. A field is absent where the source is silent. */
export const agentRunSchema = z.strictObject({
  model: text,
  gpu: text,
  /** Of all its servers. */
  gpus: count,
  /** `atom` is AMD's own, which is not in the catalogue. */
  engine: text,
  precision: precisionSchema.optional(),
  kvPrecision: z.enum(KV_PRECISIONS).optional(),
  servers: serversSchema,
  /** Where prefill is split off. `servers` then only decode. */
  prefillServers: serversSchema.optional(),
  /** `none`, or the method. */
  speculative: text.optional(),
  draftTokens: count.optional(),
  /** Drafts were accepted at a set rate. The run shows what a step costs, and nothing of acceptance. */
  isAcceptanceForced: z.literal(true).optional(),
  hasOffload: z.boolean().optional(),
  /** Host memory for offload, as the source states it. */
  offloadGb: positive.optional(),
  kvPoolTokens: count.optional(),
  workload: text,
  date: dateSchema.optional(),
  /** Quoted by a third party: one rounded point, near the highest throughput. */
  isSecondHand: z.literal(true).optional(),
  note: text.optional(),
  source: text,
  points: pointsOf({
    /** In AgentX, sub-agents count as sessions. */
    sessions: count,
    meanInputTokens: positive.optional(),
    meanOutputTokens: positive.optional(),
    /** Shares of the input found in GPU memory, in host memory, and in a cache of unlimited size. */
    hitRate: share.optional(),
    offloadHitRate: share.optional(),
    idealHitRate: share.optional(),
    /** Rates are for all GPUs. The total includes cached input. */
    requestsPerS: positive.optional(),
    outputTokPerS: positive.optional(),
    totalTokPerS: positive.optional(),
    ttftMs: latencyMsSchema.optional(),
    /** One over that statistic of the time per token. */
    userTokPerS: z.strictObject({ mean: positive, p50: positive, p90: positive }).partial().optional(),
    runningRequests: positive.optional(),
    kvUseShare: share.optional(),
  }),
});
export type AgentRun = z.infer<typeof agentRunSchema>;

/** Tensor parallelism over PCIe, on a patched vLLM. */
const longPromptRunSchema = z.strictObject({
  model: text,
  gpu: text,
  gpus: count,
  engine: text,
  precision: precisionSchema,
  contextRanks: count,
  speculative: text,
  kvPoolTokens: count.optional(),
  /** Reading one cold prompt, or decoding on a warm context with no prefill at all. */
  phase: z.enum(['prefill', 'decode']),
  /** The stated lengths may be 1.5 times the true ones. */
  isLengthNominal: z.literal(true).optional(),
  source: text,
  points: pointsOf({
    contextTokens: z.int().nonnegative(),
    concurrency: count,
    prefillTokPerS: positive.optional(),
    ttftMs: positive.optional(),
    tpotMs: positive.optional(),
    outputTokPerS: positive.optional(),
  }),
});

/** One attention layer on one GPU, reading `newTokens` after `cachedTokens`. */
const sparseKernelSchema = z.strictObject({
  model: text,
  gpu: text,
  precision: precisionSchema,
  tensorParallel: count,
  /** False for a layer that reuses another's index. */
  hasIndexer: z.boolean(),
  newTokens: count,
  source: text,
  points: pointsOf({ cachedTokens: z.int().nonnegative(), msPerLayer: positive }),
});

/** With real verification, on coding prompts. */
const draftAcceptanceSchema = z.strictObject({
  model: text,
  method: text,
  isThinking: z.boolean(),
  source: text,
  points: pointsOf({ draftTokens: count, tokensPerStep: positive }),
});

export const AGENT_RUNS = agentRunSchema.array().parse(agentRuns);
export const LONG_PROMPT_RUNS = longPromptRunSchema.array().parse(longPrompts);
export const SPARSE_KERNELS = sparseKernelSchema.array().parse(sparseAttentionKernels);
export const DRAFT_ACCEPTANCE = draftAcceptanceSchema.array().parse(draftAcceptance);
