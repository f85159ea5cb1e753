import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reportEstimate } from '@/lib/api/estimate-report';
import { curvesOfModel } from '@/server/benchmarks';
import { billOf, merged, optionIn, ownCurve, planOf, planOn, volume } from '../../support/plans';

const gapBetween = (a, b) => Math.abs(a / b - 1);
const tokPerSByKey = (...scenarios) =>
  new Map(planOf(...scenarios).options.map(({ key, capacityTokPerS }) => [key, capacityTokPerS]));

describe('a warm answer equals a cold one', () => {
  const AGENTS = {
    model: 'qwen3.5-27b',
    gpus: ['h200', 'rtx-4090'],
    traffic: { sessions: { atPeak: 50 }, inputTokens: 30_000, outputTokens: 500 },
  };
  const answerOf = ({ options, ruledOut }) => [
    options.map(({ key, server, bill, billRange }) => [key, { ...server, model: null }, bill, billRange?.high]),
    ruledOut.map(({ key, code }) => [key, code]),
  ];

  it.each([
    { precision: 'fp8' },
    { kvPrecision: 'fp8' },
    { gpus: ['h200', 'b200'] },
    { engines: ['sglang'] },
    { checkpoint: { draft: null } },
    { pin: { concurrency: 2 } },
    { pin: { source: 'inferencemax-2025-10' } },
    { allow: { speculativeCurves: false } },
    { allow: { cpuOffload: false } },
    { speculation: { acceptance: 0.9 } },
    { fleet: { hostMemoryGbPerGpu: 1000 } },
    { fleet: { existing: { gpu: 'rtx-4090', count: 3 } } },
    { traffic: { inputTokens: 40_000 } },
    { traffic: { sessions: { atPeak: 50, secondsBetweenTurns: 300 } } },
    { traffic: { sessions: { atPeak: 50, historyShare: 0 } } },
    { target: { tokPerSPerUser: 60 } },
    { target: { ttftPercentile: 99 } },
    { operations: { nonNvidia: true } },
    { curves: [ownCurve('vllm', [[8, 400, 100]], { model: 'qwen3.5-27b', precision: 'bf16' })] },
  ])('after a change of %j', (change) => {
    // Everything that is remembered belongs to one list of runs, so a new list starts cold.
    const runs = [];
    const before = answerOf(planOn(runs, AGENTS));
    const warm = answerOf(planOn(runs, AGENTS, change));
    expect(warm).not.toEqual(before);
    expect(warm).toEqual(answerOf(planOn([], AGENTS, change)));
  });
});

it.each([
  ['llama-3.3-70b', 922],
  ['llama-3.3-70b', 3000],
  ['deepseek-r1', 3000],
  ['qwen3.5-27b', 3000],
])('gives %s with prompts of %i the same figures in a plan and in an estimate', (model, inputTokens) => {
  const { options, workload } = planOf({
    model,
    gpus: ['h200', 'b200'],
    traffic: { inputTokens },
    pin: { concurrency: 24 },
    target: { ttftMs: null, tokPerSPerUser: null },
  });
  expect(options.length).toBeGreaterThan(5);
  for (const { key, server, point, evidence } of options) {
    const query = { server: { ...server, kvPrecision: null }, workload, concurrency: 24 };
    const { outputTokPerS, ttftMs } = point;
    expect(reportEstimate(query, curvesOfModel(model)), key).toMatchObject({ evidence, outputTokPerS, ttftMs });
  }
});

describe('there is no step', () => {
  it.each([true, false])('in the bill of DeepSeek R1 on B200s as the target rises (speculation: %s)', (isOn) => {
    const r1 = merged({ model: 'deepseek-r1', gpus: ['b200'], allow: { speculativeCurves: isOn } }, volume(1e12));
    const bills = Array.from({ length: 16 }, (_, step) => billOf(r1, { target: { tokPerSPerUser: 100 + step } }));
    for (const [step, usd] of bills.slice(1).entries()) expect(gapBetween(usd, bills[step])).toBeLessThan(0.1);
  });

  const anyScenario = fc.record({
    model: fc.constantFrom('llama-3.3-70b', 'deepseek-r1', 'qwen3-32b', 'qwen3.5-27b'),
    gpus: fc.constantFrom(['h100-sxm'], ['h200'], ['b200']),
  });
  /** Measured lengths, those halfway between two, and where prompts start to count as long. */
  const anyLength = fc.constantFrom(922, 1844, 2607, 3686, 4096, 7373, 16_384);

  function expectNoStep(scenario, before, after) {
    const next = tokPerSByKey(scenario, after);
    for (const { key, capacityTokPerS, point } of planOf(scenario, before).options) {
      // The pool holds whole requests, so a few of them are a real step.
      if (point.concurrency >= 25) expect(gapBetween(next.get(key), capacityTokPerS), key).toBeLessThan(0.05);
    }
  }

  it.each(['inputTokens', 'outputTokens'])('in any capacity with one more of the %s', (length) => {
    const holds = (scenario, tokens) =>
      expectNoStep(scenario, { traffic: { [length]: tokens } }, { traffic: { [length]: tokens + 1 } });
    fc.assert(fc.property(anyScenario, anyLength, holds), { numRuns: 80 });
  });

  it('in any capacity as the target passes the speed of a measured point', () => {
    const holds = (scenario, pick) => {
      const points = planOf(scenario).curves.flatMap((run) => (run.gpu === scenario.gpus[0] ? run.points : []));
      const point = points[pick % points.length];
      fc.pre(Boolean(point?.outputTokPerS));
      const at = (factor) => ({ target: { tokPerSPerUser: (factor * point.outputTokPerS) / point.concurrency } });
      expectNoStep(scenario, at(0.9999), at(1.0001));
    };
    fc.assert(fc.property(anyScenario, fc.nat(), holds), { numRuns: 60 });
  });
});

it('never makes an engine that was not run faster than the slowest that was', () => {
  for (const gpu of ['h100-sxm', 'h200', 'b200']) {
    for (const concurrency of [4, 32]) {
      const result = planOf({ gpus: [gpu], pin: { concurrency }, target: { ttftMs: null, tokPerSPerUser: null } });
      const tokPerSOf = (engine) => optionIn(result, engine, 4).point.outputTokPerS;
      expect(optionIn(result, 'sglang', 4).evidence).toBe('estimated');
      expect(tokPerSOf('sglang')).toBeLessThanOrEqual(1.000001 * Math.min(tokPerSOf('vllm'), tokPerSOf('trtllm')));
    }
  }
});

it('is never cheaper with longer prompts, nor dearer with more cache hits', () => {
  // The central figure within the measured loads: the planned one also rises as a measured shape comes near.
  const centresOf = (model, traffic) =>
    new Map(
      planOf({ model, traffic, gpus: ['h100-sxm', 'h200', 'b200', 'l40s'] })
        .options.filter(({ extendedFrom }) => !extendedFrom)
        .map(({ key, point }) => [key, point.outputTokPerS]),
    );
  const holds = (model, inputTokens, extra, percent) => {
    const longer = centresOf(model, { inputTokens: inputTokens + extra });
    const cached = centresOf(model, { inputTokens, sharedPrefixShare: percent / 100 });
    for (const [key, tokPerS] of centresOf(model, { inputTokens })) {
      expect(longer.get(key) ?? 0, `longer ${key}`).toBeLessThanOrEqual(tokPerS * (1 + 1e-9));
      expect(cached.get(key) ?? Infinity, `cached ${key}`).toBeGreaterThanOrEqual(tokPerS * (1 - 1e-9));
    }
  };
  // Two models whose runs agree with each other, and two that are only estimated.
  const anyModel = fc.constantFrom('llama-3.3-70b', 'qwen3-32b', 'qwen3.5-27b', 'gpt-oss-20b');
  const anyPrompt = fc.integer({ min: 100, max: 12_000 });
  fc.assert(fc.property(anyModel, anyPrompt, anyPrompt, fc.integer({ min: 1, max: 95 }), holds), { numRuns: 60 });
});
