import { describe, expect, it } from 'vitest';
import { matchingRules } from '@/lib/advice/decision-table';
import { lowerPrecisionSaving } from '@/lib/analysis/lower-precision';
import { winnerMap } from '@/lib/analysis/winner-map';
import { describeVerdict } from '@/lib/wording/verdict';
import { curvesOfModel } from '@/server/benchmarks';
import { ARTICLE, FIRST, ownCurve, planOf } from '../../support/plans';

const volume = (outputTokensPerMonth) => ({ traffic: { outputTokensPerMonth } });

describe('the first scenario', () => {
  const first = planOf(FIRST);

  it('picks vLLM on measurements: 2 x $5.40 x 730 + 2 x $150', () => {
    expect(first.verdict).toMatchObject({
      engine: 'vllm',
      confidence: 'slight',
      option: { evidence: 'measured', replicas: 2 },
    });
    expect(first.verdict.standings.map(({ bill }) => Math.round(bill.totalUsd))).toEqual([8184, 8485]);
  });

  it('compares no further than the highest load that both measured', () => {
    expect(first.verdict.standings.map(({ option }) => option.point.outputTokPerS)).toEqual([1637.11, 1848.9]);
    expect(describeVerdict(first).reasons[0]).toContain('TensorRT-LLM is 11% cheaper per token');
  });

  it('flips when vLLM outgrows two replicas', () => {
    const flip = first.verdict.flips.find(
      ({ input, direction }) => input === 'outputTokensPerMonth' && direction === 'above',
    );
    expect(flip.at / ((2 * 1637.11 * 0.8 * 730 * 3600) / 2)).toBeCloseTo(1, 6);
    expect(planOf(FIRST, volume(3.5e9)).verdict).toMatchObject({ engine: flip.engine, confidence: 'clear' });
    expect(flip.engine).toBe('trtllm');
  });

  it('does not jump at one token more', () => {
    const { verdict } = planOf(FIRST, { traffic: { inputTokens: 923 } });
    expect(verdict).toMatchObject({
      engine: 'vllm',
      confidence: 'slight',
      option: { evidence: 'scaled', key: first.verdict.option.key },
    });
    expect(verdict.option.bill.totalUsd).toBe(first.verdict.option.bill.totalUsd);
  });

  it('agrees with its map', () => {
    const row = winnerMap(first.verdict.contest).rows.find(({ modelChangesPerMonth }) => modelChangesPerMonth === 2);
    const winnerAt = (tokens) => row.stretches.find(({ from, to }) => from <= tokens && tokens < to).engine;
    expect([winnerAt(3e9), winnerAt(3.7e9)]).toEqual(['vllm', 'trtllm']);
  });
});

describe('confidence', () => {
  it('is a tie within 2%, which the first matching rule settles', () => {
    // The same GPUs, and $150 apart in $8,184.
    const { verdict } = planOf(FIRST, { operations: { modelChangesPerMonth: 1 } });
    expect(verdict).toMatchObject({ engine: 'trtllm', confidence: 'tie', rule: { id: 'stable-high-load' } });
  });

  it.each([
    ['within-version-swing', [ARTICLE, volume(1e11)]],
    ['flagged-curve', [ARTICLE]],
    ['assumed-hours', [FIRST, { operations: { modelChangesPerMonth: 40 } }]],
    ['scaled-curve', [FIRST, { traffic: { inputTokens: 1200 }, operations: { modelChangesPerMonth: 100 } }]],
  ])('is slight on %s', (doubt, scenarios) => {
    expect(planOf(...scenarios).verdict).toMatchObject({ confidence: 'slight', doubt });
  });

  it('is unranked past twice the measured shape', () => {
    const at = (outputTokens) => planOf(FIRST, { traffic: { outputTokens } }).verdict;
    expect(at(461).confidence).not.toBe('unranked');
    expect(at(460)).toMatchObject({ confidence: 'unranked', engine: 'vllm', decidedBy: 'rule-of-thumb' });
  });

  it('never lets an estimate pick the engine', () => {
    const free = { operations: { modelChangesPerMonth: 1.5, engines: { vllm: { upkeepHoursPerMonth: 1000 } } } };
    expect(planOf({ model: 'qwen3-14b' }, volume(1e11), free).verdict).toMatchObject({
      engine: 'vllm',
      confidence: 'unranked',
    });
  });

  it('ranks nothing on curves months apart, or from a source that does not rank', () => {
    const rows = [
      [8, 400, 100],
      [32, 1200, 200],
    ];
    const apart = [
      ownCurve('vllm', rows, { gpu: 'l40s', gpus: 4, date: '2026-01-01' }),
      ownCurve('sglang', rows, { gpu: 'l40s', gpus: 4, date: '2026-03-01' }),
    ];
    expect(planOf({ gpus: ['l40s'], curves: apart }).comparison).toBeNull();
    expect(planOf({ model: 'qwen3-32b', traffic: { inputTokens: 1024, outputTokens: 512 } }).comparison).toBeNull();
  });

  it('says when the money overrules a rule of thumb', () => {
    expect(describeVerdict(planOf(FIRST, volume(3.5e9))).caveats.join()).toContain('rule of thumb, which says vLLM');
  });
});

describe('hard limits', () => {
  it('drop TensorRT-LLM for a team that leaves NVIDIA', () => {
    const { verdict, ruledOut } = planOf(ARTICLE, volume(1e11), { operations: { nonNvidia: true } });
    expect(verdict.engine).toBe('vllm');
    expect(ruledOut.find(({ setup }) => setup.engine.compiled).code).toBe('non-nvidia');
  });

  it('give no verdict when nothing meets the target', () => {
    const result = planOf(FIRST, { target: { ttftMs: 1 } });
    expect([result.verdict.engine, result.options]).toEqual([null, []]);
    expect(describeVerdict(result).reasons[0]).toContain('Its best TTFT is');
  });

  it('list a GPU without a price, and ask for one', () => {
    const result = planOf({ gpus: ['mi355x'] });
    expect([result.verdict.engine, result.unpriced.length > 0]).toEqual([null, true]);
    expect(describeVerdict(result).headline).toBe('A price is needed');
  });
});

describe("the user's curves", () => {
  const slow = ownCurve('vllm', [
    [8, 300, 100],
    [32, 800, 300],
  ]);

  it("size that engine's fleet and rank nothing", () => {
    const { verdict, comparison } = planOf(FIRST, { curves: [slow] });
    // 2,283 tok/s at the peak over 800 x 0.8.
    expect(verdict.option).toMatchObject({ replicas: 4, curve: { basis: { origin: 'typed' } } });
    expect(comparison.sample.source).toBe('inferencemax-2025-10');
  });

  it('rank two engines on the same hardware, ahead of any source', () => {
    const fast = ownCurve('sglang', [
      [8, 500, 100],
      [32, 1500, 300],
      [128, 4000, 600],
    ]);
    const { verdict } = planOf(FIRST, { curves: [slow, fast] });
    expect(verdict).toMatchObject({ engine: 'sglang', confidence: 'clear' });
    expect(verdict.standings[0].option.point.concurrency).toBe(32);
  });

  it('may leave out TTFT, with a warning', () => {
    const { options } = planOf(FIRST, { engines: ['other'], curves: [ownCurve('other', [[32, 900]])] });
    expect(options[0].warnings.map(({ code }) => code)).toContain('ttft-unchecked');
  });

  it('are flagged like any other', () => {
    const { verdict } = planOf(FIRST, { engines: ['vllm'], curves: [ownCurve('vllm', [[1, 500, 50]])] });
    expect(verdict.option.warnings.map(({ code }) => code)).toContain('exceeds-hardware-limit');
  });
});

describe('the decision table', () => {
  const quiet = {
    modelChangesPerMonth: 1.5,
    sharedPrefixShare: 0.29,
    modelParamsB: 70,
    requestsAtOnce: 4,
    replicas: 2,
  };
  it.each([
    [{}, []],
    [{ nonNvidia: true, firstDeployment: true }, ['non-nvidia', 'first-deployment']],
    [{ modelChangesPerMonth: 2 }, ['frequent-changes']],
    [{ smallTeam: true, sharedPrefixShare: 0.3 }, ['frequent-changes', 'shared-prefix']],
    [{ modelParamsB: 14.8 }, ['single-request-latency']],
    [{ modelParamsB: 8, requestsAtOnce: 5 }, []],
    [{ modelChangesPerMonth: 1 }, ['stable-high-load']],
    [{ modelChangesPerMonth: 1, replicas: 1 }, []],
  ])('matches %j', (situation, ids) =>
    expect(matchingRules({ ...quiet, ...situation }).map(({ id }) => id)).toEqual(ids),
  );
});

describe('the compile tax', () => {
  it('uses a like-for-like measurement where there is one', () => {
    const { speedup, breakEven } = planOf(ARTICLE).compileTax;
    expect([speedup.basis, breakEven.wholeGpus.flips]).toEqual(['measured', 15]);
    expect(speedup.value).toBeCloseTo(2100 / 1850 - 1);
  });

  it('otherwise gives the speed-up that a build must deliver', () => {
    const { speedup, requiredSpeedup } = planOf(FIRST).compileTax;
    // One replica must carry 2,283 / 0.8 tok/s.
    expect(requiredSpeedup.wholeGpus).toBeCloseTo(2853.9 / 1637.11 - 1, 3);
    expect(speedup).toBeNull();
  });

  it('labels an assumed speed-up, and keeps it out of the verdict', () => {
    const { compileTax, verdict } = planOf(FIRST, { operations: { assumedCompiledSpeedup: 1 } });
    expect([compileTax.speedup.basis, compileTax.compiled.bill.replicas, verdict.engine]).toEqual([
      'assumed',
      1,
      'vllm',
    ]);
  });
});

it('offers a lower precision without applying it', () => {
  const current = planOf({ gpus: ['b200'], prices: { gpuHourUsd: { b200: 8 } } }, volume(1e11));
  expect(current.verdict.option.setup.precision).toBe('fp8');
  expect(lowerPrecisionSaving(current, curvesOfModel('llama-3.3-70b')).setup.precision).toBe('fp4');
});
