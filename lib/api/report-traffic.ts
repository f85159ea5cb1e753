import { z } from 'zod';
import { budgetOf } from '../analysis/budget';
import { nearestTargetOf } from '../analysis/nearest-target';
import type { Plan } from '../plan/plan';
import { VOLUME_UNITS } from '../scenario/volume-units';
import { figure } from './terms';

export const trafficSchema = z.strictObject({
  load: z.strictObject({ outputTokensPerMonth: z.number(), peakToMean: z.number(), sessionsAtPeak: figure }),
  batch: z
    .strictObject({ replicas: z.number(), gpus: z.number(), hours: z.number(), totalUsd: z.number() })
    .nullable()
    .describe('For a batch. Every `monthlyUsd` of its answer is then the total for that one batch'),
  budget: z
    .strictObject({
      outputTokensPerMonth: z.number(),
      unit: z.enum(VOLUME_UNITS),
      amount: z.number().describe("The same in the scenario's own unit"),
      leastUsd: z.number().describe('The bill of the smallest fleet'),
    })
    .nullable()
    .describe('The most that the budget buys'),
  nearestTarget: z
    .strictObject({
      binding: z.array(z.string()),
      target: z.strictObject({
        ttftMs: figure,
        ttftPercentile: z.union([z.literal('typical'), z.int()]),
        tokPerSPerUser: figure,
      }),
      monthlyUsd: z.number(),
    })
    .nullable()
    .describe('Where nothing meets the target: the limits that bind, and the nearest `target` that works'),
});

/** The answers that only some kinds of traffic have. Each is null where it does not apply. */
export function reportTraffic(plan: Plan): z.infer<typeof trafficSchema> {
  const {
    usage,
    sessions,
    verdict: { option },
  } = plan;
  const budget = budgetOf(plan);
  const nearest = nearestTargetOf(plan);
  return {
    load: {
      outputTokensPerMonth: usage.outputTokensPerMonth,
      peakToMean: usage.peakToMean,
      sessionsAtPeak: sessions?.atPeak ?? null,
    },
    batch:
      option && usage.deadlineHours
        ? {
            replicas: option.replicas,
            gpus: option.bill.billedGpus,
            hours: option.bill.hours,
            totalUsd: option.bill.totalUsd,
          }
        : null,
    budget: budget && {
      outputTokensPerMonth: budget.outputTokensPerMonth,
      ...budget.volume,
      leastUsd: budget.leastUsd,
    },
    nearestTarget: nearest && {
      binding: nearest.binding,
      target: nearest.target,
      monthlyUsd: nearest.option.bill.totalUsd,
    },
  };
}
