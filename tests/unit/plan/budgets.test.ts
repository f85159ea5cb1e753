import { expect, it } from 'vitest';
import { withFallbackBudgets } from '@/lib/plan/budgets';

/** `slowUsd` is null where the slow end misses the target. */
const estimate = (server, totalUsd, slowUsd, exclusion = null) => ({
  server,
  exclusion,
  bill: { totalUsd },
  billRange: { low: { totalUsd: 1 }, high: slowUsd && { totalUsd: slowUsd } },
});
const measurement = (server, totalUsd) => ({ server, exclusion: null, bill: { totalUsd }, billRange: null });

const budgetsOf = (...options) =>
  withFallbackBudgets(options).map(({ billRange }) => billRange && [billRange.high?.totalUsd, billRange.fallback]);

it('budgets for moving to the set-up that costs least if all run slow', () => {
  expect(budgetsOf(estimate('a', 100, 900), estimate('b', 120, 150))).toEqual([
    [150, 'b'],
    [150, undefined],
  ]);
});

it('gives a budget to a set-up that may miss the target, where a measured one would do', () => {
  expect(budgetsOf(estimate('a', 100, null), measurement('b', 130))).toEqual([[130, 'b'], null]);
});

it('never budgets less than the expected bill', () => {
  expect(budgetsOf(measurement('a', 130), estimate('b', 200, 900))).toEqual([null, [900, undefined]]);
});

it('does not fall back on a set-up that cannot win', () => {
  expect(budgetsOf(estimate('a', 100, 900), estimate('b', 120, 150, 'few-sellers'))[0]).toEqual([900, undefined]);
});

it('leaves the budget unknown where every set-up may miss the target', () => {
  expect(withFallbackBudgets([estimate('a', 100, null)])[0].billRange.high).toBeNull();
});
