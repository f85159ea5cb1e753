import type { Plan } from '../plan/plan';

/** The median gap between two engines in published pairs. */
const USUAL_GAPS = { tuned: 0.11, defaults: 0.35 };

/** What an engine that is faster by the usual gap would save per month: all that measuring could be expected to find. */
export function worthOfMeasuring({ market: { staircase }, usage }: Plan): Record<keyof typeof USUAL_GAPS, number> {
  const volume = usage.outputTokensPerMonth;
  const savingAt = (gap: number) =>
    staircase.usdAt(volume) -
    staircase.with(({ replica }) => ({ capacityTokPerS: replica.capacityTokPerS * (1 + gap) })).usdAt(volume);
  return { tuned: savingAt(USUAL_GAPS.tuned), defaults: savingAt(USUAL_GAPS.defaults) };
}
