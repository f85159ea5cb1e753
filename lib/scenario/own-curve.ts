import { z } from 'zod';
import { ENGINES, GPUS } from '../catalog/catalog';
import { dateSchema, precisionSchema } from '../catalog/schema';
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

/** A curve that the user typed, probed or imported. It travels in links, so it has no field for an address or a key. */
export const ownCurveSchema = z.strictObject({
  origin: z.enum(['typed', 'probed', 'imported']).default('typed'),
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
  points: z
    .array(pointSchema)
    .min(1)
    .max(MAX_POINTS_PER_CURVE)
    .refine((points) => new Set(points.map((point) => point.concurrency)).size === points.length, {
      error: 'two points have the same concurrency',
    }),
});

export type OwnCurve = z.infer<typeof ownCurveSchema>;
