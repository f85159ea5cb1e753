import { describe, expect, it } from 'vitest';
import { planAsText, planWarnings } from '@/cli/plan-text';
import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { flipsOf } from '@/lib/analysis/flips';
import { billsWithout, savingsOf } from '@/lib/analysis/savings';
import { moneyIn } from '@/lib/base/money';
import { describeCompileTax } from '@/lib/wording/compile-tax';
import { describeFlips } from '@/lib/wording/what-ifs';
import { ARTICLE, billOf, FIRST, MEASURED, ownCurve, planOf, renting, volume } from '../../support/plans';

const FAST_STREAMS = { model: 'deepseek-r1', ...volume(1e11), target: { ttftMs: 3000, tokPerSPerUser: 80 } };

describe('a flip', () => {
  it('comes when vLLM outgrows two replicas', () => {
    const flip = flipsOf(planOf(MEASURED)).at(-1);
    expect(flip).toMatchObject({ engine: 'trtllm', direction: 'above' });
    expect(flip.at / ((2 * 1637.11 * 0.8 * 730 * 3600) / 2)).toBeCloseTo(1, 6);
  });

  it('falls between whole people', () => {
    // Each takes 435M tokens per month, so the steps are at 7.9 and 4.5 people.
    const traffic = { outputTokensPerMonth: undefined, people: { count: 7, requestsPerDay: 15_500 } };
    expect(describeFlips(planOf(MEASURED, { traffic }))[0]).toBe('TensorRT-LLM at 4 or at 8 people');
  });

  it('gives both ends of a step, and leaves out a change of engine that saves next to nothing', () => {
    expect(describeFlips(planOf(MEASURED))).toEqual([
      'TensorRT-LLM from 1.73B to 1.94B or from 3.45B to 3.88B output tokens per month',
    ]);
  });
});

describe('the compile tax', () => {
  const taxOf = (...scenarios) => compileTaxOf(planOf(...scenarios));

  it('uses a like-for-like measurement where there is one', () => {
    const { speedup, breakEven } = taxOf(ARTICLE);
    expect([speedup.basis, breakEven.wholeGpus.flips]).toEqual(['measured', 15]);
    expect(speedup.value).toBeCloseTo(2100 / 1850 - 1);
  });

  it('otherwise gives the speed-up that a build must deliver', () => {
    const { speedup, requiredSpeedup } = taxOf(MEASURED);
    // One replica must carry 2,283 / 0.8 tok/s.
    expect(requiredSpeedup.wholeGpus).toBeCloseTo(2853.9 / 1637.11 - 1, 3);
    expect(speedup).toBeNull();
  });

  it("prices a token at the user's peak and headroom, so that its two columns agree", () => {
    // 1.743 replicas of $3,942 carry the load, and a build adds $2,105.
    expect(taxOf(MEASURED).requiredSpeedup.perToken).toBeCloseTo(2105 / (1.743 * 3942 - 2105), 2);
  });

  it('labels an assumed speed-up, and keeps it out of the verdict', () => {
    const result = planOf(MEASURED, { operations: { assumedCompiledSpeedup: 1 } });
    const { speedup, compiled } = compileTaxOf(result);
    expect([speedup.basis, compiled.bill.replicas, result.verdict.engine]).toEqual(['assumed', 1, 'vllm']);
  });

  it('asks nothing of a build that costs nothing', () => {
    const free = { operations: { engineerHourUsd: 0, modelChangesPerMonth: 0 } };
    expect(describeCompileTax(taxOf(MEASURED, free), moneyIn(null))).toContain('Compiling adds nothing');
  });

  it('asks no speed-up of a build that cannot run on the GPU', () => {
    expect(planAsText(planOf(renting({ mi300x: 3 })))).toContain('so there is no compile tax');
  });
});

describe('savings', () => {
  it('offer each lower precision with the bill that its own plan gives, and apply none', () => {
    const wide = { precision: 'bf16', ...renting({ b200: 8 }), ...volume(1e11) };
    const result = planOf(wide);
    expect(result.verdict.option.server.precision).toBe('bf16');
    expect(savingsOf(result).map(({ change, option }) => [change, option.bill.totalUsd])).toEqual(
      ['fp8', 'fp4'].map((precision) => [{ precision }, billOf(wide, { precision })]),
    );
    // INT4 would save too, but FP8 saves more with more bits.
    const int4Usd = billOf(wide, { precision: 'int4' });
    expect(int4Usd).toBeLessThan(0.9 * result.verdict.option.bill.totalUsd);
    expect(int4Usd).toBeGreaterThan(billOf(wide, { precision: 'fp8' }));
  });

  it.each([
    // No INT4 checkpoint is known.
    ['deepseek-v3', 'fp8', ['fp4']],
    // It is published in BF16 alone, which an engine can load as FP8.
    ['gemma-3-27b', 'bf16', ['fp8']],
  ])('offer %s only in a precision that can be had', (model, precision, offered) => {
    const result = planOf({ model, precision }, renting({ h200: 4, b200: 6 }), volume(1e11));
    expect(savingsOf(result).flatMap(({ change }) => change.precision ?? [])).toEqual(offered);
  });

  it('leave a default that fits nowhere for a published precision, where one fits', () => {
    const { scenario } = planOf({ model: 'llama-3.1-405b' }, renting({ l40s: 1 }));
    expect(scenario.precision).toBe('int4');
  });

  it('offer speculative decoding only to one who turned it off', () => {
    const offered = (speculativeCurves) =>
      savingsOf(planOf(FAST_STREAMS, { allow: { speculativeCurves } })).map(({ change }) => change.allow);
    expect(offered(false)).toContain('speculativeCurves');
    expect(offered(true)).not.toContain('speculativeCurves');
  });
});

describe('the bill without a technique', () => {
  it.each([
    ['speculativeCurves', FAST_STREAMS],
    ['cpuOffload', { model: 'minimax-m2.5', traffic: { people: { count: 300, use: 'coding-agent' } } }],
  ])('is what the plan gives with %s turned off', (allow, scenario) => {
    const without = billsWithout(planOf(scenario)).find((each) => each.allow === allow);
    expect(without.option.bill.totalUsd).toBe(billOf(scenario, { allow: { [allow]: false } }));
  });

  it('is not given where the verdict uses neither', () => expect(billsWithout(planOf(MEASURED))).toEqual([]));
});

it('gives a warning once, with every engine that it concerns', () => {
  const curves = ['vllm', 'sglang'].map((engine) => ownCurve(engine, [[32, 900]]));
  expect(planWarnings(planOf(FIRST, { curves })).filter((line) => line.includes('no TTFT'))).toEqual([
    expect.stringMatching(/^vLLM and SGLang: /),
  ]);
});
