import { z } from 'zod';
import { capacityOfExisting, type EngineOnExisting, type ExistingFleet } from '../analysis/existing-gpus';
import type { Plan } from '../plan/plan';
import { tokensPerMonthPer, volumeOf } from '../scenario/volume';
import { VOLUME_UNITS } from '../scenario/volume-units';
import { describeShortfall } from '../wording/existing-gpus';
import { evidenceSchema, figure } from './terms';

const gpusShort = figure.describe(
  "The fewest further GPUs with which the engine serves the scenario's traffic. Null if no number of them does",
);

const fleetSchema = z.strictObject({
  gpusPerReplica: z.int(),
  evidence: evidenceSchema,
  replicas: z.int(),
  concurrentUsers: z.int().describe('Requests in flight at the peak, with the headroom kept free'),
  usersRange: z.strictObject({ low: z.int(), high: z.int() }).nullable(),
  outputTokensPerMonth: z.number(),
  outputTokensRange: z.strictObject({ low: z.number(), high: z.number() }).nullable(),
  gpusForNextReplica: z.int(),
  gpusShort,
});

const engineSchema = z.strictObject({
  engine: z.string(),
  serves: z.strictObject({ unit: z.enum(VOLUME_UNITS), amount: z.number() }).describe("In the scenario's own unit"),
  gpusShort,
  best: fleetSchema.nullable(),
  reason: z.string().nullable(),
});

export const existingGpusSchema = z
  .array(engineSchema)
  .nullable()
  .describe('What each engine gets out of `fleet.existing`, or why it cannot run there');

const reportFleet = (
  { sizing, ...figures }: ExistingFleet,
  { gpusShort }: EngineOnExisting,
): z.infer<typeof fleetSchema> => ({
  gpusPerReplica: sizing.server.gpusPerReplica,
  evidence: sizing.evidence,
  ...figures,
  gpusShort,
});

export function reportExistingGpus(plan: Plan): z.infer<typeof existingGpusSchema> {
  const { existing } = plan.scenario.fleet;
  if (!existing) return null;
  const { unit } = volumeOf(plan.scenario);
  return capacityOfExisting(plan, existing).map((each) => ({
    engine: each.engine.id,
    serves: { unit, amount: (each.best?.outputTokensPerMonth ?? 0) / tokensPerMonthPer(unit, plan.scenario) },
    gpusShort: each.gpusShort,
    best: each.best && reportFleet(each.best, each),
    reason: each.best ? null : describeShortfall(each, existing.count),
  }));
}
