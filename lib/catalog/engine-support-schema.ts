import { z } from 'zod';
import { PRECISIONS } from './precision';
import { precisionSchema } from './schema';

const words = z.array(z.string().min(1));
/** GPU architectures, by weight format. `fp4` is NVFP4 on NVIDIA; `mxfp4` is for models released in that format. */
const architecturesByFormat = z.partialRecord(z.enum([...PRECISIONS, 'mxfp4', 'sparseAttention']), words);

const engineSupportSchema = z.strictObject({
  lacks: architecturesByFormat,
  /** The engine's documentation does not say. */
  unconfirmed: architecturesByFormat,
  docsUrl: z.url(),
  /** Absent where no single command starts the engine. */
  launch: z
    .strictObject({
      /** The checkpoint follows it. */
      command: words,
      gpus: z.string(),
      context: z.string(),
      batch: z.string(),
      always: words.optional(),
      fp8Kv: words,
      /** Flags that turn a BF16 checkpoint into this precision. */
      quantiseAtLoad: z.partialRecord(precisionSchema, words),
      hybridNote: z.string().optional(),
    })
    .optional(),
});

/** `data/engine-support.json`. */
export const engineSupportFileSchema = z.strictObject({
  date: z.iso.date(),
  source: z.string().min(1),
  engines: z.record(z.string(), engineSupportSchema),
});

export type EngineSupport = z.infer<typeof engineSupportSchema>;
