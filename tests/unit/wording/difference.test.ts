import { expect, it } from 'vitest';
import { fieldsIn } from '@/lib/scenario/field-kinds';
import { FIELDS } from '@/lib/scenario/fields';
import { valueAt, withValue } from '@/lib/scenario/paths';
import { changedAssumptions, compareBills } from '@/lib/wording/difference';
import { MEASURED, planOf } from '../../support/plans';

const pinned = planOf(MEASURED);
const monthOf = (...changes) =>
  compareBills(pinned, planOf(MEASURED, ...changes)).find(([name]) => name === 'Per month');

it('gives both bills and their difference', () => {
  // 2 GPUs × $1 less × 730 h = $1,460, of $8,184.
  const cheaper = { prices: { gpuHourUsd: { 'h100-sxm': 9, h200: 4.4 } } };
  expect(monthOf(cheaper)).toEqual(['Per month', '$8,184', '$6,724', '$1,460 less (18%)']);
  expect(monthOf()).toEqual(['Per month', '$8,184', '$8,184', 'same']);
});

it('shows both in the current currency, so that a rate is not taken for a saving', () => {
  expect(monthOf({ currency: { code: 'EUR', perUsd: 0.5 } })).toEqual(['Per month', '€4,092', '€4,092', 'same']);
});

it('gives no difference from no bill, and a rough one from an estimate', () => {
  expect(monthOf({ target: { tokPerSPerUser: 9000 } })).toEqual(['Per month', '$8,184', 'no bill', '']);
  expect(
    monthOf({
      pin: { source: null, concurrency: null },
      traffic: { inputTokens: 3000, outputTokensPerMonth: 6e10 },
    })[3],
  ).toMatch(/^≈\$\d\d0?,000 more/);
});

it('gives a small difference of estimates to one digit', () => {
  const [before, after] = [2, 3].map((modelChangesPerMonth) =>
    planOf({ traffic: { inputTokens: 3000 }, operations: { modelChangesPerMonth } }),
  );
  expect(compareBills(before, after)[2][3]).toMatch(/^≈\$200 more \(\d%\)$/);
});

it('lists what changed, and nothing else', () => {
  const now = planOf(MEASURED, { operations: { modelChangesPerMonth: 8, smallTeam: true } });
  expect(changedAssumptions(pinned, now)).toEqual(['Model changes per month: 2 → 8', 'The team is small: no → yes']);
  expect(changedAssumptions(pinned, planOf(MEASURED, { currency: { code: 'EUR', perUsd: 0.9 } }))).toEqual([]);
});

it('misses no number, flag or choice of a scenario', () => {
  for (const [path, field] of fieldsIn(FIELDS).filter(([, { kind }]) => kind !== 'structured')) {
    const value = valueAt(pinned.scenario, path);
    const other =
      field.kind === 'flag' ? !value : (field.choices?.findLast(({ id }) => id !== value).id ?? field.limit.max);
    const now = { ...pinned, scenario: withValue(pinned.scenario, path, other) };
    expect(changedAssumptions(pinned, now), path).toEqual([expect.stringContaining(`${field.label}: `)]);
  }
});
