import { z } from 'zod';
import { ENGINES, GPUS } from '../catalog/catalog';
import { KV_PRECISIONS } from '../catalog/precision';
import { dateSchema, precisionSchema, storedCurveSchema } from '../catalog/schema';
import { idOf, numberWithin } from './field-schemas';
import { LIMITS, MAX_LABEL_LENGTH, MAX_POINTS_PER_CURVE } from './limits';

const latencyMs = numberWithin(LIMITS.measuredLatencyMs).optional();

const pointSchema = z.strictObject({
  concurrency: numberWithin(LIMITS.concurrency),
  outputTokPerS: numberWithin(LIMITS.outputTokPerS),
  ttftMs: z
    .strictObject({ mean: latencyMs, p50: latencyMs, p90: latencyMs, p95: latencyMs, p99: latencyMs })
    .optional(),
});

const ranks = numberWithin(LIMITS.gpusPerReplica);
const CHECKED_SESSIONS = { min: 1, max: 100_000, whole: true };

/** How the replica of a plan was laid out when it was checked. Any other curve is of a plain server. */
const settingsSchema = z.strictObject({
  attentionRanks: ranks,
  contextRanks: ranks,
  pipelineStages: ranks,
  draftTokens: numberWithin({ min: 0, max: 16, whole: true }),
  kvPrecision: z.enum(KV_PRECISIONS).nullable(),
  split: storedCurveSchema.shape.disaggregated,
});

/** A curve that the user typed, probed, checked or imported. It travels in links, so it has no field for an address or a key. */
export const ownCurveSchema = z.strictObject({
  origin: z.enum(['typed', 'probed', 'checked', 'imported']).default('typed'),
  label: z.string().min(1).max(MAX_LABEL_LENGTH).optional(),
  date: dateSchema.optional(),
  model: z.string().max(MAX_LABEL_LENGTH),
  precision: precisionSchema,
  engine: idOf('engine', ENGINES),
  gpu: idOf('GPU', GPUS),
  gpus: numberWithin(LIMITS.gpusPerReplica).default(1),
  inputTokens: numberWithin(LIMITS.inputTokens),
  outputTokens: numberWithin(LIMITS.outputTokens),
  sharedPrefixShare: numberWithin(LIMITS.sharedPrefixShare).default(0),
  speculative: z.boolean().default(false),
  settings: settingsSchema.optional(),
  /** The agent sessions that a checked replica carried. */
  sessions: numberWithin(CHECKED_SESSIONS).optional(),
  points: z
    .array(pointSchema)
    .min(1)
    .max(MAX_POINTS_PER_CURVE)
    .refine((points) => new Set(points.map((point) => point.concurrency)).size === points.length, {
      error: 'two points have the same concurrency',
    }),
});

export type OwnCurve = z.infer<typeof ownCurveSchema>;

export const ranksDivideGpus = ({ gpus, settings }: OwnCurve): boolean =>
  !settings || gpus % (settings.attentionRanks * settings.contextRanks * settings.pipelineStages) === 0;
