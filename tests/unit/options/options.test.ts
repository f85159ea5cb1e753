import { describe, expect, it } from 'vitest';
import { findingsOf } from '@/lib/analysis/findings';
import { whyUnused } from '@/lib/analysis/own-curve-use';
import { layoutOf } from '@/lib/performance/server';
import { billOf, FIRST, optionIn, ownCurve, planOf, planOn, publishedRun, renting, volume } from '../../support/plans';

const optionOn = (runs, engine, ...scenarios) => optionIn(planOn(runs, renting({ h200: 5 }), ...scenarios), engine);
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
    const option = optionOn(runs, 'vllm');
    expect(option).toMatchObject({ evidence: 'scaled', extendedFrom: 8, point: { limitedBy: 'speed' } });
    expect(option.range.low.outputTokPerS).toBeGreaterThanOrEqual(300);
    expect(option.capacityTokPerS).toBeGreaterThan(option.range.low.outputTokPerS);
    expect(option.capacityTokPerS).toBeLessThan(option.point.outputTokPerS);
  });

  it('is planned as it is when its source is pinned, or the target binds it', () => {
    const asMeasured = { capacityTokPerS: 300, evidence: 'measured', range: null };
    expect(optionOn(runs, 'vllm', { pin: { source: 'inferencemax-2025-10' } })).toMatchObject(asMeasured);
    expect(optionOn(runs, 'vllm', { target: { tokPerSPerUser: 37.5 } })).toMatchObject(asMeasured);
  });

  it('of a pinned source is never extended, at any shape', () => {
    const pin = { source: 'inferencemax-2025-10' };
    expect(optionOn(runs, 'vllm', { pin, traffic: { inputTokens: 300 } }).point.concurrency).toBe(8);
    expect(optionOn(runs, 'vllm', { pin, target: { tokPerSPerUser: 45.1 } })).toBeUndefined();
    expect(optionOn(runs, 'vllm', { pin: { ...pin, concurrency: 9 } })).toBeUndefined();
    expect(optionOn(runs, 'sglang', { pin })).toBeUndefined();
  });

  it('that starts past the target is extended to lighter loads', () => {
    const heavy = [
      publishedRun('vllm', [
        [64, 1200, 300],
        [128, 1800, 500],
      ]),
    ];
    const option = optionOn(heavy, 'vllm');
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
    const [vllm, sglang] = ['vllm', 'sglang'].map((engine) => optionOn(runs, engine));
    expect(sglang).toMatchObject({
      tier: 'estimate',
      point: { outputTokPerS: expect.closeTo(vllm.point.outputTokPerS) },
    });
    expect(sglang.capacityTokPerS).toBeLessThan(vllm.capacityTokPerS);
  });

  it('gives every engine one speed where the model has no pair', () => {
    const { options } = planOf({ model: 'qwen2.5-72b', precision: 'fp8', gpus: ['h200'], pin: { concurrency: 8 } });
    const speeds = options.filter(({ server }) => server.gpusPerReplica === 1).map(({ point }) => point.outputTokPerS);
    expect([speeds.length, new Set(speeds).size]).toEqual([4, 1]);
  });

  it('reads neither throughput nor TTFT from an all-at-once run, which speaks through the fit', () => {
    const burst = publishedRun('vllm', [[64, 900, 60_000]], { allAtOnceRequests: 64 });
    expect(optionOn([burst], 'vllm')).toMatchObject({ evidence: 'estimated', point: optionOn([], 'vllm').point });
  });

  it('that memory limits has a real range', () => {
    const scenario = { model: 'qwen3-14b', gpus: ['h100-sxm'], traffic: { inputTokens: 8000, outputTokens: 8000 } };
    const { point, range, bill, billRange } = optionIn(planOf(scenario, volume(1e11)), 'vllm');
    expect(point.limitedBy).toBe('memory');
    expect(range.high.outputTokPerS / range.low.outputTokPerS).toBeGreaterThan(1.5);
    expect(billRange.low.totalUsd).toBeLessThan(bill.totalUsd);
    expect(billRange.high.totalUsd).toBeGreaterThan(bill.totalUsd);
  });
});

it('makes each layout a set-up of its own, and split prefill a choice', () => {
  const r1 = { model: 'deepseek-r1', gpus: 8 };
  const split = { gpus: 16, layout: 'disaggregated', disaggregated: { prefillGpus: 8, decodeGpus: 8 } };
  const runs = [{}, { layout: 'dp-attention' }, split].map((layout) =>
    publishedRun('vllm', SHORT, { ...r1, ...layout }),
  );
  const layouts = (allow) =>
    planOn(runs, { model: 'deepseek-r1', gpus: ['h200'], allow })
      .options.filter(({ evidence }) => evidence !== 'estimated')
      .map(({ server }) => layoutOf(server))
      .sort();
  const unsplit = ['context-parallel', 'dp-attention', 'tensor-parallel'];
  expect(layouts({})).toEqual(unsplit);
  expect(layouts({ disaggregatedCurves: true })).toEqual([...unsplit, 'disaggregated'].sort());
});

it('shares curves between models of one architecture', () => {
  const [v3, r1] = ['deepseek-v3', 'deepseek-r1'].map((model) =>
    optionIn(planOf({ model, gpus: ['b200'] }, volume(5e10)), 'sglang', 8),
  );
  expect([v3.tier, v3.bill]).toEqual(['published', r1.bill]);
});

describe('who can win', () => {
  const exclusionOf = (gpu, ...scenarios) =>
    planOf({ model: 'qwen2.5-72b' }, ...scenarios).options.find(({ server }) => server.gpu.id === gpu).exclusion;

  it.each([
    ['h200', null],
    ['a100-pcie-80', 'gpu-never-run'],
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
    expect(planOf({ curves: [slow] }).verdict.option).toMatchObject({
      key: 'sglang/h200/1/tensor-parallel',
      tier: 'own',
    });
    expect(kindsOf({ curves: [slow] })).toContain('worth-a-probe');
  });

  it('cost no more for a second, shorter probe', () => {
    const full = ownCurve('vllm', [...SHORT, [64, 1500, 300]]);
    expect(billOf(volume(3e10), { curves: [full, slow] })).toBe(billOf(volume(3e10), { curves: [full] }));
  });

  it.each([
    ['other-precision', { precision: 'bf16' }],
    ['gpu-off', { gpu: 'b200' }],
    ['ruled-out', { points: [{ concurrency: 1, outputTokPerS: 40, ttftMs: { p50: 3000 } }] }],
  ])('are said to be unused: %s', (kind, difference) => {
    const [finding] = findingsOf(planOf(FIRST, { curves: [{ ...slow, ...difference }] }));
    expect(finding).toMatchObject({ kind: 'own-curve-unused', why: { kind } });
  });

  it('still count at a far longer prompt, with a range', () => {
    const { option } = planOf(FIRST, { curves: [{ ...slow, inputTokens: 100 }] }).verdict;
    expect(option).toMatchObject({ tier: 'own', evidence: 'scaled', range: expect.any(Object) });
  });

  it('are never exceeded once they saturated, at any target', () => {
    const rows = [...SHORT, [32, 1000, 200], [64, 1400, 400], [128, 1380, 900]];
    for (const tokPerSPerUser of [null, 1, 5, 20]) {
      const target = { ttftMs: null, tokPerSPerUser };
      const { option } = planOf(FIRST, { curves: [ownCurve('vllm', rows)], target }).verdict;
      expect(option).toMatchObject({ capacityTokPerS: expect.closeTo(1400), point: { limitedBy: 'saturation' } });
    }
  });

  it('are not said to stop short when they level off at their last point', () => {
    const level = {
      curves: [ownCurve('vllm', [...SHORT, [16, 400, 150], [32, 402, 200]])],
      target: { tokPerSPerUser: 5 },
    };
    expect(planOf(FIRST, level).verdict.option.point).toMatchObject({ concurrency: 32, limitedBy: 'saturation' });
    expect(kindsOf(FIRST, level)).not.toContain('sweep-stops');
  });

  it('slow every other set-up when they just miss the target, so the bill does not fall to published figures', () => {
    const crawling = ownCurve('vllm', [
      [1, 22, 300],
      [2, 42, 350],
    ]);
    const scenario = [FIRST, volume(1e10), { target: { tokPerSPerUser: 22.1 } }];
    const { option } = planOf(...scenario, { curves: [crawling] }).verdict;
    expect(option.warnings).toContainEqual(expect.objectContaining({ code: 'slowed-like-yours' }));
    expect(option.range).not.toBeNull();
    expect(option.bill.totalUsd).toBeGreaterThan(2 * billOf(...scenario));
    expect(kindsOf(...scenario, { curves: [crawling] })[0]).toBe('own-curve-unused');
  });

  it('make no slow published run faster by missing the target', () => {
    const runs = [publishedRun('vllm', SHORT, { gpus: 2 })];
    const tokPerSWith = (curves) =>
      optionIn(planOn(runs, { gpus: ['h200'], curves, pin: { concurrency: 8 } }), 'vllm', 2).capacityTokPerS;
    const lateButFast = ownCurve('vllm', [[8, 480, 1001]]);
    expect(tokPerSWith([lateButFast])).toBeLessThan(tokPerSWith([]));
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
    const tight = { model: 'llama-3.1-405b', gpus: ['h100-pcie'] };
    expect([planOf(tight).scenario.precision, kindsOf(tight)[0]]).toEqual(['fp8', 'precision-lowered']);
    expect(planOf(tight, { precision: 'bf16' }).verdict.option).toBeNull();
  });

  it("is the model's default, whichever engines are asked for", () => {
    const precisionWith = (engines) => planOf({ model: 'glm-5', gpus: ['gb200'], engines }).scenario.precision;
    expect([precisionWith(null), precisionWith(['vllm'])]).toEqual(['fp8', 'fp8']);
  });
});

it("holds to a config's own context limit, though a published run was longer", () => {
  const traffic = { inputTokens: 7373, outputTokens: 922 };
  const planWith = (maxContextTokens) => planOf(FIRST, { traffic, checkpoint: { maxContextTokens } });
  expect(planWith(8295).options.map(({ tier }) => tier)).toContain('published');
  const { options, ruledOut } = planWith(8294);
  expect(options).toEqual([]);
  expect(new Set(ruledOut.map(({ code }) => code))).toEqual(new Set(['context-too-long']));
});

describe('a percentile that a source lacks', () => {
  const ttftAt = (ttftMs, ttftPercentile) => {
    const runs = [{ ...publishedRun('vllm', []), points: [{ concurrency: 32, outputTokPerS: 900, ttftMs }] }];
    const option = optionOn(runs, 'vllm', {
      pin: { concurrency: 32 },
      target: { ttftMs: 60_000, ttftPercentile },
    });
    return [Math.round(option.point.ttftMs), option.curve.isTtftEstimated];
  };

  it('is read between its other statistics, and labelled', () => {
    // 100 x 10 ^ (1.645 / 2.326)
    expect(ttftAt({ p50: 100, p99: 1000 }, 95)).toEqual([510, true]);
    expect(ttftAt({ p50: 100, p99: 1000 }, 99)).toEqual([1000, false]);
  });

  it('has the usual tail where there is only a mean', () => expect(ttftAt({ mean: 100 }, 99)).toEqual([1760, true]));
});
