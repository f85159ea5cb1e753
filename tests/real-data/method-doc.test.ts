import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { parseScenario } from '@/lib/scenario/parse';
import { planToday } from '@/server/plan-today';

it('follows its scenario to the figures that a plan gives', () => {
  const page = readFileSync('docs/method.md', 'utf8');
  const scenario = parseScenario(JSON.parse(/```json([^`]+)```/.exec(page)[1]));
  const { point, planned, range, bill, billRange } = planToday(scenario).verdict.option;
  const figures = [point, planned, range.low].map(({ outputTokPerS }) => outputTokPerS);
  for (const figure of [...figures, bill.gpusUsd, bill.changesUsd, bill.totalUsd, billRange.high.totalUsd]) {
    expect(page).toContain(Math.round(figure).toLocaleString('en'));
  }
});
