import { expect, it } from 'vitest';
import { changedAssumptions, compareBills } from '@/lib/wording/difference';
import { FIRST, planOf } from '../../support/plans';

const pinned = planOf(FIRST);
const monthOf = (...changes) => compareBills(pinned, planOf(FIRST, ...changes)).find(([name]) => name === 'A month');

it('gives both bills and their difference', () => {
  // 2 GPUs × $1 less × 730 h = $1,460, of $8,184.
  const cheaper = { prices: { gpuHourUsd: { 'h100-sxm': 9, h200: 4.4 } } };
  expect(monthOf(cheaper)).toEqual(['A month', '$8,184', '$6,724', '$1,460 less (18%)']);
  expect(monthOf()).toEqual(['A month', '$8,184', '$8,184', 'same']);
});

it('shows both in the current currency, so that a rate is not taken for a saving', () => {
  expect(monthOf({ currency: { code: 'EUR', perUsd: 0.5 } })).toEqual(['A month', '€4,092', '€4,092', 'same']);
});

it('gives no difference from no bill, and a rough one from an estimate', () => {
  expect(monthOf({ target: { tokPerSPerUser: 9000 } })).toEqual(['A month', '$8,184', 'no bill', '']);
  expect(monthOf({ traffic: { inputTokens: 3000 } })[3]).toMatch(/^≈/);
});

it('lists what changed, and nothing else', () => {
  const now = planOf(FIRST, { operations: { modelChangesPerMonth: 8, smallTeam: true } });
  expect(changedAssumptions(pinned, now)).toEqual([
    'Model changes: 2 a month → 8 a month',
    'Situation: none → a small team',
  ]);
});
