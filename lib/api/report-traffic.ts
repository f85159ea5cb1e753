import { budgetOf } from '../analysis/budget';
import { nearestTargetOf } from '../analysis/nearest-target';
import type { Plan } from '../plan/plan';

/** The answers that only some kinds of traffic have. Each is null where it does not apply. */
export function reportTraffic(plan: Plan) {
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
