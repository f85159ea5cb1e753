import { describe, expect, it } from 'vitest';
import { findingsOf } from '@/lib/analysis/findings';
import { whyUnused } from '@/lib/analysis/own-curve-use';
import { layoutOf } from '@/lib/performance/server';
import { plan } from '@/lib/plan/plan';
import { withModel } from '@/lib/scenario/edit';
import { parseScenario } from '@/lib/scenario/parse';
import { billOf, FIRST, merged, ownCurve, planOf, publishedRun, renting, volume } from '../../support/plans';

const optionOn = (runs, key, ...scenarios) =>
  plan(parseScenario(merged(renting({ h200: 5 }), ...scenarios)), runs).options.find((option) => option.key === key);
const kindsOf = (...scenarios) => findingsOf(planOf(...scenarios)).map(({ kind }) => kind);

// At 37 tokens/s per user, where 20 would do.
const SHORT = [
  [2, 90, 80],
  [4, 170, 90],
  [8, 300, 100],
];

describe('a sweep', () => {
  const runs = [publishedRun('vllm', SHORT)];

  it('that stopped early is extended, with a range, and never below what it measured', () => {
    const option = optionOn(runs, 'vllm/h200/1');
    expect(option).toMatchObject({ evidence: 'scaled', extendedFrom: 8, point: { concurrency: 32 } });
    expect(option.range.low.outputTokPerS).toBeGreaterThanOrEqual(300);
    expect(option.capacityTokPerS).toBeGreaterThan(option.range.low.outputTokPerS);
    expect(option.capacityTokPerS).toBeLessThan(option.point.outputTokPerS);
  });

  it('is planned as it is when its source is pinned, or the target binds it', () => {
    const asMeasured = { capacityTokPerS: 300, evidence: 'measured', range: null };
    expect(optionOn(runs, 'vllm/h200/1', { pin: { source: 'inferencemax-2025-10' } })).toMatchObject(asMeasured);
    expect(optionOn(runs, 'vllm/h200/1', { target: { tokPerSPerUser: 37.5 } })).toMatchObject(asMeasured);
  });

  it('that starts past the target is extended to lighter loads', () => {
    const heavy = [
      publishedRun('vllm', [
        [64, 1200, 300],
        [128, 1800, 500],
      ]),
    ];
    const option = optionOn(heavy, 'vllm/h200/1');
    expect([option.evidence, option.extendedFrom, option.planned.concurrency < 64]).toEqual(['scaled', 64, true]);
  });

  it("of one point of the user's is not extended, and says so", () => {
    // 2,283 tok/s at the peak over 300 x 0.8.
    const lone = { curves: [ownCurve('vllm', SHORT.slice(-1))] };
    expect([planOf(FIRST, lone).verdict.option.replicas, kindsOf(FIRST, lone)]).toEqual([
      10,
      expect.arrayContaining(['sweep-stops']),
    ]);
  });
});

describe('an estimate', () => {
  it('starts from the slowest run of another engine on that GPU, and is planned below it', () => {
    const runs = [
      publishedRun('vllm', SHORT),
      publishedRun(
        'trtllm',
        SHORT.map(([load, speed, ms]) => [load, speed * 1.2, ms]),
      ),
    ];
    const [vllm, sglang] = ['vllm', 'sglang'].map((engine) => optionOn(runs, `${engine}/h200/1`));
    expect(sglang).toMatchObject({ tier: 'estimate', point: { outputTokPerS: vllm.point.outputTokPerS } });
    expect(sglang.capacityTokPerS).toBeLessThan(vllm.capacityTokPerS);
  });

  it('gives every engine one speed where the model has no pair', () => {
    const { options } = planOf({ model: 'qwen2.5-72b', precision: 'fp8', gpus: ['h200'], pin: { concurrency: 8 } });
    const speeds = options.filter(({ server }) => server.gpusPerReplica === 1).map(({ point }) => point.outputTokPerS);
    expect([speeds.length, new Set(speeds).size]).toEqual([4, 1]);
  });

  it('takes its peak from an all-at-once run, but not its latency', () => {
    const at = (runs, concurrency) =>
      optionOn(runs, 'vllm/h200/1', { pin: { concurrency }, target: { ttftMs: null, tokPerSPerUser: null } });
    const burst = [publishedRun('vllm', [[64, 900, 60_000]], { allAtOnceRequests: 64 })];
    const [alone, corrected] = [[], burst].map((runs) => at(runs, 64));
    expect(corrected).toMatchObject({ evidence: 'estimated', point: { ttftMs: alone.point.ttftMs } });
    // The cost of batching moves half-way to the run's, in logarithms.
    const batchCost = (tokPerS) => 64 / tokPerS - 1 / at([], 1).point.outputTokPerS;
    expect(batchCost(corrected.point.outputTokPerS)).toBeCloseTo(
      Math.sqrt(batchCost(900) * batchCost(alone.point.outputTokPerS)),
      9,
    );
    expect(at(burst, 1).point.outputTokPerS).toBe(at([], 1).point.outputTokPerS);
  });
});

it('makes each layout a set-up of its own, and split prefill a choice', () => {
  const split = { gpus: 6, layout: 'disaggregated', disaggregated: { prefillGpus: 2, decodeGpus: 4 } };
  const runs = [
    publishedRun('vllm', SHORT),
    publishedRun('vllm', SHORT, { layout: 'dp-attention' }),
    publishedRun('vllm', SHORT, split),
  ];
  const layouts = (allow) =>
    plan(parseScenario({ gpus: ['h200'], allow }), runs)
      .options.filter(({ tier }) => tier === 'published')
      .map(({ server }) => layoutOf(server))
      .sort();
  expect(layouts({})).toEqual(['dp-attention', 'tensor-parallel']);
  expect(layouts({ disaggregatedCurves: true })).toEqual(['disaggregated', 'dp-attention', 'tensor-parallel']);
});

it('shares curves between models of one architecture', () => {
  const [v3, r1] = ['deepseek-v3', 'deepseek-r1'].map(
    (model) => planOf({ model, gpus: ['b200'] }, volume(5e10)).verdict.option,
  );
  expect([v3.tier, v3.bill]).toEqual(['published', r1.bill]);
});

describe('who can win', () => {
  const exclusionOf = (gpu, ...scenarios) =>
    planOf({ model: 'qwen2.5-72b' }, ...scenarios).options.find(({ server }) => server.gpu.id === gpu).exclusion;

  it.each([
    ['h200', null],
    ['l40s', 'gpu-never-run'],
    ['mi325x', 'few-sellers'],
    ['mi300x', 'model-never-run-on-amd'],
  ])('unasked, on %s: %s', (gpu, exclusion) =>
    expect(exclusionOf(gpu, { target: { tokPerSPerUser: 5, ttftMs: null } })).toBe(exclusion),
  );

  it.each([
    { gpus: ['mi300x', 'h200'] },
    { allow: { gpus: ['mi300x'] } },
    { prices: { gpuHourUsd: { mi300x: 2 } } },
    { fleet: { existing: { gpu: 'mi300x', count: 8 } } },
  ])('is any GPU in %j', (scenario) => expect(exclusionOf('mi300x', scenario)).toBeNull());

  it('is everyone when nobody could', () => {
    expect(exclusionOf('mi300x', { prices: { provider: 'hotaisle' } })).toBeNull();
  });

  it('mentions the cheapest that cannot, once', () => {
    expect(
      kindsOf({ model: 'qwen2.5-72b' }, volume(1e11)).filter((kind) => kind === 'cheaper-cannot-win'),
    ).toHaveLength(1);
  });
});

describe("the user's curves", () => {
  const slow = ownCurve('sglang', SHORT);

  it('alone can win, and cheaper published runs are worth a probe', () => {
    expect(planOf({ curves: [slow] }).verdict.option).toMatchObject({ key: 'sglang/h200/1', tier: 'own' });
    expect(kindsOf({ curves: [slow] })).toContain('worth-a-probe');
  });

  it('cost no more for a second, shorter probe', () => {
    const full = ownCurve('vllm', [...SHORT, [64, 1500, 300]]);
    expect(billOf(volume(3e10), { curves: [full, slow] })).toBe(billOf(volume(3e10), { curves: [full] }));
  });

  it.each([
    ['other-precision', { precision: 'bf16' }],
    ['gpu-off', { gpu: 'b200' }],
    ['too-short-to-scale', { inputTokens: 100 }],
    ['ruled-out', { points: [{ concurrency: 1, outputTokPerS: 40, ttftMs: { p50: 3000 } }] }],
  ])('are said to be unused: %s', (kind, difference) => {
    const [finding] = findingsOf(planOf(FIRST, { curves: [{ ...slow, ...difference }] }));
    expect(finding).toMatchObject({ kind: 'own-curve-unused', why: { kind } });
  });

  it('do not all apply when two are of one set-up', () => {
    const result = planOf(FIRST, { curves: [slow, { ...slow, label: 'again' }] });
    expect(result.scenario.curves.map((curve) => whyUnused(curve, result))).toEqual([{ kind: 'superseded' }, null]);
  });

  it.each([
    ['ttft-unchecked', ownCurve('other', [[32, 900]])],
    ['exceeds-hardware-limit', ownCurve('vllm', [[1, 500, 50]])],
  ])('warn of %s', (code, curve) => {
    expect(planOf(FIRST, { curves: [curve] }).verdict.option.warnings).toContainEqual(
      expect.objectContaining({ code }),
    );
  });
});

describe('precision', () => {
  it('drops to the highest that fits, unless the user chose it', () => {
    const tight = { model: 'glm-5.1', gpus: ['h200'] };
    expect([planOf(tight).scenario.precision, kindsOf(tight)[0]]).toEqual(['fp8', 'precision-lowered']);
    expect(planOf(tight, { precision: 'bf16' }).verdict.option).toBeNull();
  });

  it("is the maker's FP8 on picking a model above 200B", () => {
    const picked = (model) => withModel(parseScenario({}), model).precision;
    expect([picked('qwen3.5-397b-a17b'), picked('qwen3-32b')]).toEqual(['fp8', null]);
  });
});

describe('a percentile that a source lacks', () => {
  const ttftAt = (ttftMs, ttftPercentile) => {
    const runs = [{ ...publishedRun('vllm', []), points: [{ concurrency: 32, outputTokPerS: 900, ttftMs }] }];
    const option = optionOn(runs, 'vllm/h200/1', {
      pin: { concurrency: 32 },
      target: { ttftMs: 60_000, ttftPercentile },
    });
    return [Math.round(option.point.ttftMs[`p${ttftPercentile}`]), option.isTtftEstimated];
  };

  it('is read between its other statistics, and labelled', () => {
    // 100 x 10 ^ (1.645 / 2.326)
    expect(ttftAt({ p50: 100, p99: 1000 }, 95)).toEqual([510, true]);
    expect(ttftAt({ p50: 100, p99: 1000 }, 99)).toEqual([1000, false]);
  });

  it('has the usual tail where there is only a mean', () => expect(ttftAt({ mean: 100 }, 99)).toEqual([1760, true]));
});
