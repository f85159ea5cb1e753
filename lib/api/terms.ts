import { z } from 'zod';
import type { Server } from '../performance/server';

// What several parts of the answer share.

/** A number, or null where it is unknown. */
export const figure = z.number().nullable();

export const evidenceSchema = z.enum(['measured', 'interpolated', 'scaled', 'estimated']);

export const serverSchema = z.strictObject({ engine: z.string(), gpu: z.string(), gpusPerReplica: z.int() });

export const reportServer = ({ engine, gpu, gpusPerReplica }: Server): z.infer<typeof serverSchema> => ({
  engine: engine.id,
  gpu: gpu.id,
  gpusPerReplica,
});
