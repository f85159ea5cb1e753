import summary from '../../data/benchmarks-summary.json';
import { oncePer } from '../base/cache';
import type { Curve } from '../catalog/schema';
import type { Sizing } from '../options/sizing';
import type { Plan } from '../plan/plan';

/** Peak throughput on default settings over tuned, where one source ran a set-up both ways. */
export const DEFAULTS_OVER_TUNED = summary.defaultsOverTuned;

/** Which server a bill assumes, and the bill with each. */
export interface Tuning {
  /** Null where the source of the run does not say. */
  assumes: NonNullable<Curve['tuning']> | null;
  tunedUsd: number;
  /** At the median and the lowest published ratio. */
  defaultsUsd: number;
  worstDefaultsUsd: number;
}

/** An estimate that starts from no sweep is of a tuned server, even where a run on defaults corrects its peak. */
function tuningOfSizing({ curve: { basis, borrowedFrom } }: Sizing): Tuning['assumes'] {
  const run = basis ?? borrowedFrom;
  return run ? (run.tuning ?? null) : 'tuned';
}

/** Null without a bill, or where it rests on the user's own server. An unstated server is priced as a tuned one. */
export const tuningOf = oncePer(({ verdict: { option }, market: { staircase }, usage }: Plan): Tuning | null => {
  if (!option || option.tier === 'own') return null;
  const assumes = tuningOfSizing(option);
  const billUsd = option.bill.totalUsd;
  const usdIf = (factors: { onDefaults: number; others: number }) =>
    staircase
      .with(({ sizing, replica }) => ({
        capacityTokPerS:
          replica.capacityTokPerS * factors[tuningOfSizing(sizing) === 'defaults' ? 'onDefaults' : 'others'],
      }))
      .usdAt(usage.outputTokensPerMonth);
  const { median, lowest } = DEFAULTS_OVER_TUNED;
  if (assumes === 'defaults') {
    const tunedUsd = Math.min(billUsd, usdIf({ onDefaults: 1 / median, others: 1 }));
    return { assumes, tunedUsd, defaultsUsd: billUsd, worstDefaultsUsd: billUsd };
  }
  const slowedTo = (others: number) => Math.max(billUsd, usdIf({ onDefaults: 1, others }));
  return { assumes, tunedUsd: billUsd, defaultsUsd: slowedTo(median), worstDefaultsUsd: slowedTo(lowest) };
});
