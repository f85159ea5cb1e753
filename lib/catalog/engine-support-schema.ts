import { z } from 'zod';
import { PRECISIONS } from './precision';

/** GPU architectures, by feature. `fp4` is NVFP4 on NVIDIA; `mxfp4` is for models released in that format. */
const architecturesByFeature = z.partialRecord(
  z.enum([...PRECISIONS, 'mxfp4', 'sparseAttention']),
  z.array(z.string().min(1)),
);

const engineSupportSchema = z.strictObject({
  lacks: architecturesByFeature,
  /** The engine's documentation does not say. */
  unconfirmed: architecturesByFeature,
});

/** `data/engine-support.json`. */
export const engineSupportFileSchema = z.strictObject({
  date: z.iso.date(),
  source: z.string().min(1),
  engines: z.record(z.string(), engineSupportSchema),
});

export type EngineSupport = z.infer<typeof engineSupportSchema>;
