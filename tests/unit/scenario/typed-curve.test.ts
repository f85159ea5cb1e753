import { expect, test } from 'vitest';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { withTypedCurve } from '@/lib/scenario/typed-curve';

const curveOf = (outputTokPerS, changes = {}) => ({
  ...{ origin: 'typed', model: 'qwen3-8b', precision: 'bf16', engine: 'vllm', gpu: 'h200', gpus: 1 },
  ...{ inputTokens: 900, outputTokens: 200, points: [{ concurrency: 8, outputTokPerS }], ...changes },
});

test('a typed curve replaces the one typed for its set-up, and the one that it was edited from', () => {
  const [first, imported, other] = [curveOf(100), curveOf(200, { origin: 'imported' }), curveOf(300, { gpu: 'b200' })];
  const scenario = { ...DEFAULT_SCENARIO, curves: [first, imported, other] };
  expect(withTypedCurve(scenario, curveOf(400)).curves).toEqual([imported, other, curveOf(400)]);
  expect(withTypedCurve(scenario, curveOf(400, { gpus: 2 }), other).curves).toEqual([
    first,
    imported,
    curveOf(400, { gpus: 2 }),
  ]);
});
