import { describe, expect, it } from 'vitest';
import { matchingRules } from '@/lib/advice/decision-table';
import { describeVerdict } from '@/lib/wording/verdict';
import { ARTICLE, FIRST, MEASURED, ownCurve, planOf, planOn, publishedRun, renting, volume } from '../../support/plans';

const sweep = (speed, loads = [8, 32, 64]) => loads.map((load) => [load, speed * load ** 0.8, 100 + load]);
/** Three loads, of which the last is past 20 tokens/s per user, so that nothing is extended. */
const fullSweep = (speed) => [...sweep(speed, [8, 32]), [200, speed * 16, 300]];

describe('the choice', () => {
  it('is the cheapest bill: 2 x $5.40 x 730 + 2 x $150', () => {
    const { option, runnerUp, tieBreak } = planOf(MEASURED).verdict;
    expect(option).toMatchObject({
      key: 'vllm/h200/1/tensor-parallel',
      evidence: 'measured',
      replicas: 2,
      capacityTokPerS: 1637.11,
    });
    expect([Math.round(option.bill.totalUsd), Math.round(runnerUp.bill.totalUsd), tieBreak]).toEqual([
      8184,
      8485,
      null,
    ]);
  });

  it('goes to the first matching rule within 2%', () => {
    // The same GPUs, and $150 apart in $8,034.
    const { verdict } = planOf(MEASURED, { operations: { modelChangesPerMonth: 1 } });
    expect(verdict).toMatchObject({ engine: 'trtllm', confidence: 'tie', rule: { id: 'stable-high-load' } });
  });

  it('lets no rule buy a more expensive fleet, and says so', () => {
    const result = planOf(MEASURED, volume(3.5e9));
    expect(result.verdict.engine).toBe('trtllm');
    expect(describeVerdict(result).caveats.join()).toContain('A rule of thumb prefers vLLM');
  });

  it('lets no rule pick a build', () => {
    const free = { hoursPerChange: 1, upkeepHoursPerMonth: 0 };
    const stable = { modelChangesPerMonth: 0.5, engines: { 'trtllm-compiled': free } };
    const { verdict } = planOf(
      { model: 'qwen3-14b', engines: ['vllm', 'trtllm-compiled'], operations: stable },
      volume(1e11),
    );
    expect([verdict.matchingRules[0].id, verdict.engine]).toEqual(['stable-high-load', 'vllm']);
  });

  it('names no build that nobody ran as a rival, while there is another', () => {
    const runs = [publishedRun('sglang', fullSweep(55))];
    const free = { hoursPerChange: 1, upkeepHoursPerMonth: 0 };
    const operations = { engines: { 'trtllm-compiled': free, vllm: { upkeepHoursPerMonth: 5000 } } };
    const rivalAmong = (engines) =>
      planOn(runs, renting({ h200: 5 }), { engines, operations }).verdict.runnerUp.server.engine.id;
    expect(rivalAmong(['sglang', 'vllm', 'trtllm-compiled'])).toBe('vllm');
    expect(rivalAmong(['sglang', 'trtllm-compiled'])).toBe('trtllm-compiled');
  });

  it('prefers a set-up that was run to an estimate at the same price', () => {
    const { verdict } = planOf({ model: 'deepseek-r1', ...renting({ b200: 8 }) }, volume(1e8));
    expect(verdict).toMatchObject({ option: { tier: 'published' }, runnerUp: { tier: 'estimate' } });
    expect(verdict.engine).not.toBe('vllm');
  });
});

describe('confidence', () => {
  const verdictOn = (runs, ...scenarios) => planOn(runs, renting({ h200: 5 }), volume(1e11), ...scenarios).verdict;
  const pair = (conditions = {}, second = {}) => [
    publishedRun('vllm', fullSweep(55), conditions),
    publishedRun('sglang', fullSweep(68), { ...conditions, ...second }),
  ];

  it('is clear on a wide gap, at any request shape', () => {
    for (const inputTokens of [922, 3000]) {
      const verdict = verdictOn(pair(), {
        engines: ['vllm', 'sglang'],
        pin: { source: 'inferencemax-2025-10' },
        traffic: { inputTokens },
        target: { ttftMs: null },
      });
      expect(verdict).toMatchObject({ engine: 'sglang', confidence: 'clear' });
    }
  });

  it.each([
    ['within-version-swing', [ARTICLE, volume(1e11)]],
    ['flagged-curve', [ARTICLE]],
    ['assumed-hours', [MEASURED, { operations: { modelChangesPerMonth: 40 } }]],
  ])('is slight on %s', (doubt, scenarios) => {
    expect(planOf(...scenarios).verdict).toMatchObject({ confidence: 'slight', doubt });
  });

  it.each([
    ['another-gpu', { gpu: 'b200' }],
    ['all-at-once', { allAtOnceRequests: 200 }],
    ['short-prompts', { inputTokens: 12 }],
  ])('is at most slight on a pair with %s', (doubt, conditions) => {
    expect(verdictOn(pair(conditions), { engines: ['vllm', 'sglang'] })).toMatchObject({
      engine: 'sglang',
      confidence: 'slight',
      doubt,
    });
  });

  it('rests on no rival that cannot run on the GPU', () => {
    const runs = [publishedRun('vllm', fullSweep(68)), publishedRun('trtllm', fullSweep(55))];
    const result = planOn(runs, renting({ mi300x: 3 }));
    expect(result.verdict).toMatchObject({ engine: 'vllm', confidence: 'unranked' });
    expect(describeVerdict(result).confidence).toContain('vLLM with another engine that runs on AMD');
  });

  it('shrinks the gap of a pair from another GPU', () => {
    const [rival] = verdictOn(pair({ gpu: 'b200' }), { target: { ttftMs: null, tokPerSPerUser: null } }).comparison
      .rivals;
    expect(rival.relativeSpeed).toBeCloseTo((55 / 68) ** 0.36, 2);
  });

  it('is slight where a newer run of the loser is cheapest', () => {
    const newer = publishedRun('vllm', fullSweep(72), { date: '2026-09-01' });
    const verdict = verdictOn([...pair(), newer], { engines: ['vllm', 'sglang'], pin: { source: newer.source } });
    expect(verdict).toMatchObject({ engine: 'vllm', confidence: 'slight', doubt: 'pair-disagrees' });
  });

  it('uses the newest source, and names one that disagrees', () => {
    const older = { source: 'inferencex-dsr1', date: '2025-06-01' };
    const reversed = [publishedRun('vllm', fullSweep(68), older), publishedRun('sglang', fullSweep(55), older)];
    const { comparison } = verdictOn([...reversed, ...pair()]);
    expect([comparison.pair.runs[0].source, comparison.dissent.runs[0].source]).toEqual([
      'inferencemax-2025-10',
      'inferencex-dsr1',
    ]);
  });

  it.each([
    ['months apart', { date: '2026-06-01' }],
    ['tuned against defaults', { tuning: 'defaults' }],
    ['of other lengths', { inputTokens: 1100 }],
    ['of another layout', { layout: 'dp-attention' }],
    ['of another source', { source: 'inferencex-dsr1' }],
  ])('is unranked on runs %s', (_, difference) => expect(verdictOn(pair({}, difference)).confidence).toBe('unranked'));

  it('is not clear on a probe that stopped far below the planned load', () => {
    const curves = [ownCurve('vllm', sweep(40, [1, 4, 8, 32])), ownCurve('sglang', sweep(72, [1, 4, 8]))];
    expect(planOf(FIRST, volume(1e11), { curves }).verdict).toMatchObject({
      confidence: 'slight',
      doubt: 'light-load',
    });
  });

  it('says what measuring could be worth without a pair', () => {
    const at = (tokens) =>
      describeVerdict(planOf({ model: 'qwen3-14b', ...renting({ h200: 5 }) }, volume(tokens))).confidence;
    expect(at(1e8)).toContain('would save little or nothing');
    expect(at(1e12)).toMatch(/would save ≈\$[\d,]+,000 per month/);
  });
});

describe('hard limits', () => {
  it('drop TensorRT-LLM for a team that leaves NVIDIA', () => {
    const { verdict, ruledOut } = planOf(ARTICLE, volume(1e11), { operations: { nonNvidia: true } });
    expect(verdict.engine).toBe('vllm');
    expect(ruledOut.find(({ server }) => server.engine.compiled).code).toBe('non-nvidia');
  });

  it('give no verdict when nothing meets the target', () => {
    const result = planOf(FIRST, { target: { ttftMs: 1 } });
    expect([result.verdict.engine, result.options]).toEqual([null, []]);
    expect(describeVerdict(result).reasons[0]).toContain('Its best TTFT is');
  });

  it('blame the context, where no hardware would help', () => {
    const { headline, reasons } = describeVerdict(planOf({ model: 'qwen3-32b', traffic: { inputTokens: 120_000 } }));
    expect([headline, reasons]).toEqual([expect.stringContaining('too long'), [expect.stringContaining('40,960')]]);
  });

  it('warn when a set-up wins only because no other can', () => {
    const leadAt = (ttftMs) => {
      const runs = [publishedRun('vllm', [[64, 2500, 1]], { gpu: 'h100-nvl' })];
      return describeVerdict(planOn(runs, { target: { ttftMs } })).reasons[0];
    };
    expect(leadAt(2)).toContain('Treat this with care: fewer than 3 providers');
    expect(leadAt(1000)).not.toContain('Treat this with care');
  });

  it('list a GPU without a price, and ask for one', () => {
    const result = planOf({ gpus: ['mi355x'] });
    expect([result.verdict.engine, result.unpriced.length > 0]).toEqual([null, true]);
    expect(describeVerdict(result).headline).toBe('A price is needed');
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
