import { describe, expect, it } from 'vitest';
import { planAsText } from '@/cli/plan-text';
import { winnerMap } from '@/lib/analysis/winner-map';
import { moneyIn } from '@/lib/base/money';
import { describeCompileTax } from '@/lib/wording/compile-tax';
import { describeWays } from '@/lib/wording/hosting';
import { describeVerdict } from '@/lib/wording/verdict';
import { FIRST, ownCurve, planOf } from '../../support/plans';

const volume = (outputTokensPerMonth) => ({ traffic: { outputTokensPerMonth } });
const textOf = (...scenarios) => describeVerdict(planOf(...scenarios));
const renting = (gpuHourUsd) => ({ gpus: Object.keys(gpuHourUsd), prices: { gpuHourUsd } });
const SLOW_ROWS = [
  [8, 300, 100],
  [32, 800, 300],
];

describe('a sweep that stopped early', () => {
  const short = { engines: ['vllm'], curves: [ownCurve('vllm', [[8, 300, 100]])] };

  it('is said to make the bill too high, and is not extended', () => {
    // 2,283 tok/s at the peak over 300 x 0.8, at 37.5 tok/s a user where 20 would do.
    expect(planOf(FIRST, short).verdict.option.replicas).toBe(10);
    expect(textOf(FIRST, short).caveats).toEqual([
      'The measurements stop at 8 concurrent, short of your limits, so the bill may be too high.',
    ]);
  });

  it('is said of a scaled curve too', () => {
    // 83 tok/s a user and a TTFT under 200 ms, at 256 concurrent.
    const large = {
      model: 'gpt-oss-120b',
      engines: ['trtllm'],
      traffic: { outputTokensPerMonth: 1e11, inputTokens: 923 },
    };
    expect(textOf(renting({ b200: 8 }), large).caveats).toEqual([expect.stringContaining('stop at 256 concurrent')]);
  });

  it.each([
    ['one replica is enough', [short, volume(1e8)]],
    ['the load is pinned', [short, { pin: { concurrency: 8 } }]],
    ['the curve ends on the target', [short, { target: { tokPerSPerUser: 37.5 } }]],
    ['more load would remove no replica', []],
  ])('goes unsaid when %s', (_, scenarios) => expect(textOf(FIRST, ...scenarios).caveats).toEqual([]));
});

describe('an estimate against a measurement', () => {
  // Two measured H200s come to $8,184; one estimated B300 to 730 x its rate + $300.
  const withB300At = (b300) => planOf(renting({ h200: 5.4, b300 }), { engines: ['vllm'] });

  it('loses within 2%', () => {
    expect(withB300At(10.7).options.slice(0, 2)).toMatchObject([{ key: 'vllm/h200/1' }, { key: 'vllm/b300/1' }]);
  });

  it('wins beyond that, with the measured bill beside it up to 15%', () => {
    expect(withB300At(10).verdict.option.key).toBe('vllm/b300/1');
    expect(describeVerdict(withB300At(10)).caveats).toEqual([
      'vLLM on 2 × H200 SXM would be $8,184 (measured), a surer figure.',
    ]);
    expect(describeVerdict(withB300At(8)).caveats).toEqual([]);
  });

  it('is not the cheaper rival that is named, when a measured one costs little more', () => {
    const { caveats } = textOf(renting({ h200: 5.4, b200: 8.07, gb200: 7.5 }));
    expect(caveats).toEqual([expect.stringContaining('TensorRT-LLM on 1 × B200 SXM would be $6,492 (measured)')]);
  });
});

describe("a bill that is not the comparison's", () => {
  it('is not called the cheapest when it is dearer', () => {
    const chat = { traffic: { concurrentUsers: 200, inputTokens: 1200, outputTokens: 500, sharedPrefixShare: 0.2 } };
    const plan = planOf(FIRST, chat);
    expect(plan.verdict.option.bill.totalUsd).toBeGreaterThan(plan.verdict.standings[0].bill.totalUsd);
    expect(describeVerdict(plan).reasons[0]).toContain(
      'worst case is cheapest, since 4 × H200 SXM could cost $16,069 to $27,895',
    );
    expect(describeVerdict(plan).reasons[1]).toContain('≈$16,069 against ≈$20,311');
  });

  it('names the compared rival when that is the cheapest', () => {
    const { caveats } = textOf(FIRST, { curves: [ownCurve('vllm', SLOW_ROWS)] });
    expect(caveats.at(-1)).toContain('TensorRT-LLM on 2 × H200 SXM would be $8,485 (measured)');
  });

  it("says that the user's own run missed the target", () => {
    const { caveats } = textOf(FIRST, { curves: [ownCurve('vllm', [[8, 300, 3000]])] });
    expect(caveats[0]).toMatch(/^Your own vLLM curve is not used\. It misses your target\. .*3,000 ms/);
  });
});

describe("the user's curve of an engine that the verdict does not choose", () => {
  const aboutOwn = (...scenarios) =>
    textOf(FIRST, ...scenarios).caveats.filter((caveat) => /your (own|typed)/i.test(caveat));

  it('is priced beside the published figure that it contradicts', () => {
    // 5,327 tok/s at the peak over 800 x 0.8 is 9 replicas: 9 x $5.40 x 730, and $302 of changes.
    const slowVllm = [volume(7e9), { curves: [ownCurve('vllm', SLOW_ROWS)] }];
    expect(textOf(FIRST, ...slowVllm).reasons[0]).toContain('vLLM 5 × H200 SXM: $16,369 against $20,011');
    expect(aboutOwn(...slowVllm)).toEqual([
      'vLLM on 9 × H200 SXM would be $35,780 (your typed curve), but that is not like for like, so it cannot pick the engine.',
    ]);
  });

  it('is named once when it is also the cheapest', () => {
    const { caveats } = textOf(FIRST, { curves: [ownCurve('sglang', [[128, 4000, 300]])] });
    expect(caveats).toEqual([expect.stringMatching(/^SGLang on 1 × H200 SXM would be \$4,242 \(your typed curve\)/)]);
  });

  it('shares one sentence with another such curve', () => {
    const curves = [ownCurve('sglang', SLOW_ROWS), ownCurve('trtllm', SLOW_ROWS, { gpus: 2 })];
    expect(aboutOwn({ curves })).toEqual([expect.stringMatching(/^SGLang on 4 .* and TensorRT-LLM on 8 .* but that/)]);
  });

  it('is said to miss the target', () => {
    expect(aboutOwn({ curves: [ownCurve('sglang', [[8, 300, 3000]])] })).toEqual([
      expect.stringMatching(/^Your own SGLang curve is not used\. It misses your target\. .*3,000 ms/),
    ]);
  });

  it.each([
    ['It has no p99 TTFT to check your limit against.', { target: { ttftPercentile: 99, ttftMs: 500 } }, {}],
    [
      'Its prompts are too short to scale to your request shape.',
      { target: { tokPerSPerUser: 60 } },
      { inputTokens: 100 },
    ],
    ['Its prompts are too short to scale to your request shape.', {}, { inputTokens: 100 }],
    ['Its GPU is switched off.', {}, { gpu: 'b200' }],
  ])("is not blamed for other evidence's miss: %s", (reason, scenario, conditions) => {
    const curves = [ownCurve('trtllm', [[8, 600, 50]], conditions)];
    expect(aboutOwn(scenario, { curves })).toEqual([`Your own TensorRT-LLM curve is not used. ${reason}`]);
  });

  it.each([
    ['lost', SLOW_ROWS.map(([concurrency, tokPerS]) => [concurrency, tokPerS * 0.85])],
    ['missed the target', SLOW_ROWS.map(([concurrency, tokPerS]) => [concurrency, tokPerS, 3000])],
  ])('needs no caveat when it %s like for like', (_, rows) => {
    const curves = [ownCurve('vllm', SLOW_ROWS), ownCurve('sglang', rows)];
    expect(textOf(FIRST, { curves }).reasons.join()).toContain('SGLang');
    expect(textOf(FIRST, { curves }).caveats.join()).not.toContain('SGLang');
  });
});

describe('flips', () => {
  it.each([1e7, 1e9, 1e11])('without a comparison agree with planning again, from %d tokens', (tokens) => {
    const stable = { model: 'qwen3-32b', operations: { modelChangesPerMonth: 0.5 } };
    const { flips, contest } = planOf(stable, volume(tokens)).verdict;
    const engineAt = (at) => planOf(stable, volume(at)).verdict.engine;
    const flip = flips.find(({ input }) => input === 'outputTokensPerMonth');
    expect(engineAt(flip.at)).toBe(flip.engine);
    const row = winnerMap(contest).rows.find(({ modelChangesPerMonth }) => modelChangesPerMonth === 0.5);
    for (const { from, engine } of row.stretches) expect(engineAt(from * 10 ** 0.01)).toBe(engine);
  });

  it('are found among the first steps, far below the volume', () => {
    // Eight replicas of vLLM carry 8 x 1,637.11 x 0.8 x 730 x 3,600 / 2 tokens, and TensorRT-LLM needs eight as well.
    const flip = planOf(FIRST, volume(1e11)).verdict.flips.find(({ direction }) => direction === 'below');
    expect(flip.at / (8 * 1637.11 * 0.8 * 730 * 1800)).toBeCloseTo(1, 5);
  });

  it('claim only the edge of a step, and include a cadence that itself flips', () => {
    expect(textOf(FIRST).flips).toEqual([
      'TensorRT-LLM just above 3.44B or just below 1.94B output tokens a month, or at or below 1 change a month',
    ]);
  });
});

describe('the wording', () => {
  it('counts the GPUs that are paid for', () => {
    expect(textOf(FIRST, { prices: { gpusPerMachine: 8 }, gpus: ['h200'] }).caveats).toContain(
      'You pay for 8 GPUs: they come in machines of 8.',
    );
  });

  it("does not pass off a GPU's lead as an engine's", () => {
    const { reasons } = textOf(renting({ h200: 5.4, b200: 8.07 }), { model: 'gpt-oss-120b' });
    expect(reasons.join()).toContain('vLLM on B200 SXM is 19% cheaper per token than TensorRT-LLM on H200 SXM');
  });

  it('says that equal engines are equal', () => {
    const { reasons } = textOf(FIRST, { curves: [ownCurve('vllm', SLOW_ROWS), ownCurve('sglang', SLOW_ROWS)] });
    expect(reasons[0]).toBe(
      'vLLM costs the same per token as SGLang. At your traffic both need 4 × H200 SXM: $16,069 a month either way.',
    );
  });

  it('tells a limit that cannot be checked from one that is missed', () => {
    expect(textOf(FIRST, { target: { ttftPercentile: 95 } }).headline).toBe('No set-up is known to meet your limits');
    expect(textOf(FIRST, { target: { ttftMs: 1 } }).headline).toBe('No set-up meets your limits');
  });

  it('asks nothing of a build that costs nothing', () => {
    const free = { operations: { engineerHourUsd: 0, modelChangesPerMonth: 0, assumedCompiledSpeedup: -0.2 } };
    expect(describeCompileTax(planOf(FIRST, free).compileTax, moneyIn(null))).toBe(
      "Compiling adds nothing to TensorRT-LLM's cost of change. At the assumed 20% slower, it saves nothing.",
    );
  });

  it('asks no speed-up of a build that cannot run on the GPU', () => {
    expect(planAsText(planOf(renting({ mi300x: 3 })))).toContain('runs on NVIDIA alone, so there is no compile tax');
  });

  it('gives one bill for a range that fits in one server', () => {
    const [rent, own] = describeWays(planOf(FIRST, { precision: 'bf16' }));
    expect([rent.monthly, own.monthly]).toEqual(['$13,061 to $25,822', expect.stringMatching(/^\$[\d,]+$/)]);
  });

  it('sets a payback beside the cheapest GPU to rent', () => {
    const [, own] = describeWays(planOf(FIRST, { ownership: { isChosen: true } }));
    expect(own.finding).toContain('That is against the same GPU: 2 × H200 SXM rents for $8,184 a month.');
  });
});
