import '../base/zod-config';
import { z } from 'zod';

const positive = z.number().positive();

/** The default fraction is what these leave of a GPU. */
const workedFractionSchema = z.strictObject({
  baseMb: positive,
  mbPerPrefillToken: positive,
  mbPerGpu: positive,
  mbPerDecodeRequest: positive,
  latentPrefillGraphsMb: positive,
  /** How far the plan raises it for weights that would leave little room. Published runs went this high or higher. */
  highestFraction: positive.max(1).optional(),
  /** By the GPU's memory, rising. */
  bands: z.array(
    z.strictObject({
      fromGb: z.number().nonnegative(),
      prefillTokens: positive,
      prefillGraphsMb: positive,
      decodeBatch: positive,
      decodeBatchFrom4Gpus: positive,
    }),
  ),
});

/** How an engine sizes its KV pool on default settings. */
export const engineMemorySchema = z.strictObject({
  /** What its memory flag is a share of. */
  fractionOf: z.enum(['everything', 'weights-and-pool', 'what-is-left']),
  defaultFraction: z.union([positive.max(1), workedFractionSchema]),
  /**
   * It divides the pool at start-up, and a request needs room in each part. `stateRatio` is linear state over the rest.
   * Windowed layers then keep every token, unless the model has a `windowRatio`. Absent: all layers share one pool.
   */
  split: z.strictObject({ stateRatio: positive, stateSlotsPerRequest: positive }).optional(),
  /** Assumed for the vision encoder on each attention rank, where the engine has no flag to skip it. */
  visionEncoderGb: positive.optional(),
  byModel: z
    .record(
      z.string(),
      z.strictObject({
        /** Tokens that windowed layers get for each token of the full layers. */
        windowRatio: positive.optional(),
        /** It makes room for this many, though fewer have an indexer. */
        indexerLayers: positive.optional(),
        /** How many times its bare entries a token takes, by the median of published pools. */
        cacheFactor: positive.optional(),
        stateBytesPerValue: positive.optional(),
      }),
    )
    .optional(),
});

export type EngineMemory = z.infer<typeof engineMemorySchema>;
