import { z } from 'zod';
import { capacityOfExisting, type ExistingFleet } from '../analysis/existing-gpus';
import type { Plan } from '../plan/plan';
import { describeObstacle } from '../wording/hosting';
import { evidenceSchema } from './terms';

const fleetSchema = z.strictObject({
  gpusPerReplica: z.int(),
  evidence: evidenceSchema,
  replicas: z.int(),
  concurrentUsers: z.int().describe('Requests in flight at the peak, with the headroom kept free'),
  usersRange: z.strictObject({ low: z.int(), high: z.int() }).nullable(),
  outputTokensPerMonth: z.number(),
  gpusForNextReplica: z.int(),
  gpusShort: z.number().describe("The fewest further GPUs with which the engine serves the scenario's traffic"),
});

export const existingGpusSchema = z
  .array(z.strictObject({ engine: z.string(), best: fleetSchema.nullable(), reason: z.string().nullable() }))
  .nullable()
  .describe('What each engine gets out of `fleet.existing`, or why it cannot run there');

const reportFleet = ({ sizing, ...figures }: ExistingFleet): z.infer<typeof fleetSchema> => ({
  gpusPerReplica: sizing.server.gpusPerReplica,
  evidence: sizing.evidence,
  ...figures,
});

export function reportExistingGpus(plan: Plan): z.infer<typeof existingGpusSchema> {
  const { existing } = plan.scenario.fleet;
  if (!existing) return null;
  return capacityOfExisting(plan, existing).map((each) => ({
    engine: each.engine.id,
    best: each.best && reportFleet(each.best),
    reason: each.best ? null : describeObstacle(each),
  }));
}
