import { expect, test } from 'vitest';
import { findingsOf, isUrgent } from '@/lib/analysis/findings';
import { withProbedCurve } from '@/lib/probe/to-scenario';
import { ownCurve, planOf } from '../../support/plans';

const probed = (engine, levels, tokPerSPerUser) =>
  ownCurve(
    engine,
    levels.map((level) => [level, level * tokPerSPerUser, 100]),
    { origin: 'probed', date: '2026-12-01' },
  );

test('a repeated probe drives the bill, though the earlier one had more levels', () => {
  const { scenario } = planOf({ curves: [probed('vllm', [1, 4, 8, 16], 30), probed('sglang', [1, 4, 8], 30)] });
  const [repeat] = planOf({ curves: [probed('vllm', [1, 4, 8], 40)] }).scenario.curves;
  const next = withProbedCurve(scenario, repeat);
  expect(next.curves).toEqual([scenario.curves[1], repeat]);
  const { points } = planOf(next).verdict.option.curve;
  expect(points.find(({ concurrency }) => concurrency === 8)).toMatchObject({ outputTokPerS: 320 });
});

test('a corrected GPU replaces the curve that had the wrong one', () => {
  const { scenario } = planOf({ curves: [probed('vllm', [1, 4], 30), probed('sglang', [1, 4], 31)] });
  const corrected = { ...scenario.curves[0], gpu: 'b200' };
  expect(withProbedCurve(scenario, corrected).curves).toEqual([scenario.curves[1], corrected]);
});

test.each([
  ['own-curve-missed', [[16, 800, 1200]]],
  ['own-curve-unused', [[1, 60, 1200]]],
])('a curve that misses the target at every load is an urgent finding: %s', (kind, rows) => {
  const plan = planOf({ target: { ttftMs: 1000 }, curves: [ownCurve('vllm', rows)] });
  expect(findingsOf(plan).filter(isUrgent)).toMatchObject([{ kind }]);
});
