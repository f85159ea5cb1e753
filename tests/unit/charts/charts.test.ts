import { expect, it } from 'vitest';
import { volumeWindow } from '@/lib/analysis/bill-steps';
import { cadenceLinesOf, usdOnLine } from '@/lib/analysis/cadence-lines';
import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { winnerMap, zonesOf } from '@/lib/analysis/winner-map';
import { ARTICLE, MEASURED, planOf, volume } from '../../support/plans';

it.each([
  [3e9, null, false],
  [3e9, 5e9, false],
  [1e6, 5e11, true],
  [1e12, 2e7, true],
])('the bill chart holds a volume of %d and a break-even of %d', (tokens, breakEven, isLog) => {
  const window = volumeWindow(tokens, breakEven);
  expect(window.isLog).toBe(isLog);
  expect(window.from).toBeLessThan(Math.min(tokens, breakEven ?? tokens));
  expect(window.to).toBeGreaterThan(Math.max(tokens, breakEven ?? tokens));
});

it("the compile tax's lines pass through the bills, and cross at its break-even", () => {
  const plan = planOf(ARTICLE, volume(4e10));
  const { lines, crossover } = cadenceLinesOf(plan);
  const { baseline, compiled, breakEven } = compileTaxOf(plan);
  expect(usdOnLine(lines[0], 4)).toBeCloseTo(compiled.bill.totalUsd);
  expect(usdOnLine(lines[1], 4)).toBeCloseTo(baseline.bill.totalUsd);
  expect(crossover.changesPerMonth).toBeCloseTo(breakEven.wholeGpusChangesPerMonth);
});

const zonesIn = (letters: string) =>
  zonesOf(
    [...letters].map((letter, i) => ({
      from: 2 ** i,
      to: 2 ** (i + 1),
      engine: letter.toLowerCase(),
      isOutright: letter !== letter.toLowerCase(),
    })),
  ).map(({ engine, from, to }) => (engine ?? '-').repeat(Math.log2(to / from)));

it.each([
  ['AAABABABBBB', 'aaa----bbbb'],
  ['aaAaBAB', 'aaaa---'],
  ['aaaaa', '-----'],
  ['AAABBB', 'aaabbb'],
])('winners %s, capital where outright, make the zones %s', (winners, zones) => {
  expect(zonesIn(winners).join('')).toBe(zones);
});

it('the winner map never names another engine than the verdict where the user is', () => {
  for (const tokens of [1e8, 3e9, 3.5e9, 1e10, 1e12]) {
    const plan = planOf(MEASURED, volume(tokens));
    const { zones } = winnerMap(plan).rows.find(({ modelChangesPerMonth }) => modelChangesPerMonth === 2);
    expect([null, plan.verdict.engine]).toContain(zones.find(({ from, to }) => from <= tokens && tokens < to).engine);
  }
});
