import type { Plan } from '../plan/plan';

/** The median gap between two tuned engines in published pairs. */
export const USUAL_GAP = 0.11;

/** What an engine that is faster by the usual gap would save: all that measuring could be expected to find. */
export function worthOfMeasuring({ market: { staircase }, usage }: Plan): number {
  const faster = staircase.with(({ replica }) => ({ capacityTokPerS: replica.capacityTokPerS * (1 + USUAL_GAP) }));
  return staircase.usdAt(usage.outputTokensPerMonth) - faster.usdAt(usage.outputTokensPerMonth);
}
