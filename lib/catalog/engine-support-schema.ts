import { z } from 'zod';
import { PRECISIONS } from './precision';

/** `fp4` is NVFP4 on NVIDIA; `mxfp4` is for models released in that format. */
const featureSchema = z.enum([
  ...PRECISIONS,
  'mxfp4',
  'sparseAttention',
  'dpAttention',
  'contextParallel',
  'sparseContextParallel',
  'mtp',
  'eagle3',
  'dspark',
  'makersDraft',
  'draftInPipeline',
  'offload',
  'hybridOffload',
]);

/** GPU vendors or architectures, by feature. */
const gpusByFeature = z.partialRecord(featureSchema, z.array(z.string().min(1)));

const engineSupportSchema = z.strictObject({
  lacks: gpusByFeature,
  /** The engine's documentation does not say. */
  unconfirmed: gpusByFeature,
  /** Under DP attention it still slices dense blocks and shared experts over all GPUs. */
  slicesDenseUnderDpAttention: z.boolean().optional(),
});

/** `data/engine-support.json`. */
export const engineSupportFileSchema = z.strictObject({
  date: z.iso.date(),
  source: z.string().min(1),
  engines: z.record(z.string(), engineSupportSchema),
});

export type EngineSupport = z.infer<typeof engineSupportSchema>;
export type Feature = z.infer<typeof featureSchema>;
