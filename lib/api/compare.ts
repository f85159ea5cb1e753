import { z } from 'zod';
import { budgetOf } from '../analysis/budget';
import { comparedModelsOf, plansOfModel } from '../analysis/compare-models';
import { hostedBillOf } from '../analysis/hosted';
import { type Curve, precisionSchema } from '../catalog/schema';
import type { Plan } from '../plan/plan';
import type { Scenario } from '../scenario/schema';
import { evidenceSchema, figure } from './terms';

export const comparedModelSchema = z.strictObject({
  model: z.string(),
  precision: precisionSchema,
  engine: z.string().nullable(),
  gpu: z.string().nullable(),
  gpus: figure,
  evidence: evidenceSchema.nullable(),
  monthlyUsd: figure,
  hostedMonthlyUsd: figure.describe('Null also where the API is ruled out'),
  budgetOutputTokensPerMonth: figure,
});

function reportRow(plan: Plan): z.infer<typeof comparedModelSchema> {
  const { scenario, verdict } = plan;
  const { option } = verdict;
  const hosted = hostedBillOf(plan);
  return {
    model: scenario.model,
    precision: scenario.precision,
    engine: verdict.engine,
    gpu: option?.server.gpu.id ?? null,
    gpus: option?.bill.billedGpus ?? null,
    evidence: option?.evidence ?? null,
    monthlyUsd: option?.bill.totalUsd ?? null,
    hostedMonthlyUsd: hosted && !hosted.ruledOutBy ? hosted.monthlyUsd : null,
    budgetOutputTokensPerMonth: budgetOf(plan)?.outputTokensPerMonth ?? null,
  };
}

export const comparedPlans = (
  scenario: Scenario,
  curvesOfModel: (model: string) => readonly Curve[],
  today: string,
  models = comparedModelsOf(scenario),
): Plan[] => models.flatMap((model) => plansOfModel(scenario, model, curvesOfModel(model), today));

/** What `compare --json` prints and the HTTP API returns. */
export const reportModels = (plans: readonly Plan[]) => plans.map(reportRow);
