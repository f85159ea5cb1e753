import { expect, it } from 'vitest';
import { modelRowOf } from '@/lib/wording/model-table';
import { usdToBudget } from '@/lib/wording/option';
import { MEASURED, planOf } from '../../support/plans';

const billAt = (scenario, budgetUsdPerMonth) => modelRowOf(planOf(scenario, { budgetUsdPerMonth })).cells[1];

it('marks a bill that fits the budget', () => {
  expect([null, 8000, 8200].map((usd) => billAt(MEASURED, usd))).toEqual(['$8,184', '$8,184', '$8,184 (fits)']);
});

it('says only that an estimate may fit, until the figure to budget does', () => {
  const estimated = { model: 'gemma-3-27b', gpus: ['h200'], traffic: { outputTokensPerMonth: 6e10 } };
  const { option } = planOf(estimated).verdict;
  expect(billAt(estimated, Math.ceil(option.bill.totalUsd))).toMatch(/\(may fit\)$/);
  expect(billAt(estimated, Math.ceil(usdToBudget(option)))).toMatch(/\(fits\)$/);
});
