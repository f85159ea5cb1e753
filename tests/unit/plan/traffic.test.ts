import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { budgetOf } from '@/lib/analysis/budget';
import { findingsOf } from '@/lib/analysis/findings';
import { hostedBillOf } from '@/lib/analysis/hosted';
import { nearestTargetOf } from '@/lib/analysis/nearest-target';
import { comparedPlans, reportModels } from '@/lib/api/compare';
import { reportPlan } from '@/lib/api/report';
import { parseScenario } from '@/lib/scenario/parse';
import { readField } from '@/lib/scenario/typed-number';
import { describeBudget } from '@/lib/wording/traffic';
import { curvesOfModel } from '@/server/benchmarks';
import { ARTICLE, billOf, FIRST, planOf, volume } from '../../support/plans';

/** 1,850 tokens/s at $5.01 per hour, and nothing else on the bill. */
const ONE_POINT = [ARTICLE, { engines: ['vllm'], operations: { modelChangesPerMonth: 0 } }];
const onePoint = (traffic, more = {}) => planOf(...ONE_POINT, { traffic }, more);

describe('people', () => {
  it('cost so much each, here and on an API', () => {
    // 20,000 x 40 x 256 tokens per day is 2,370 tokens/s: two replicas of $3,657.30. Hosted: 40 x 30.42 x 256 x $1 per 1M.
    const quote = { prices: { hostedUsdPerMillion: { input: 0, output: 1 } } };
    const { verdict, hosted } = reportPlan(onePoint({ people: { count: 20_000, requestsPerDay: 40 } }, quote));
    expect(verdict.option.usdPerPersonPerMonth).toBeCloseTo(0.36573, 5);
    expect(hosted.usdPerPersonPerMonth).toBeCloseTo(0.31147, 5);
  });

  it('take what is left out from their use', () => {
    const { traffic } = parseScenario({ traffic: { people: { count: 50, use: 'rag' }, outputTokens: 100 } });
    expect(traffic).toMatchObject({ inputTokens: 2944, outputTokens: 100, people: { requestsPerDay: 10 } });
  });

  it('with a coding agent are the sessions that run at the peak', () => {
    const shared = { model: 'qwen3.5-27b', target: { ttftMs: 9000 } };
    const people = planOf(shared, { traffic: { people: { count: 300, use: 'coding-agent', shareAtPeak: 0.3 } } });
    const sessions = planOf(shared, { traffic: { sessions: { atPeak: 90 }, inputTokens: 120_000, outputTokens: 500 } });
    expect([people.sessions.atPeak, people.verdict.option.bill]).toEqual([90, sessions.verdict.option.bill]);
  });

  it.each([
    [{ requestsPerDay: 5, people: { count: 5, requestsPerDay: 5 } }, /requestsPerDay and people/],
    [{ sessions: { atPeak: 5 }, historyShare: 0.5 }, /traffic\.historyShare: give it inside traffic\.sessions/],
    [{ people: { count: 5 } }, /traffic\.people\.requestsPerDay/],
    [{ people: { count: 5, use: 'poetry' } }, /traffic\.people\.use/],
    [{ batch: { requests: 5 } }, /traffic\.batch\.deadlineHours/],
  ])('are refused by field: %j', (traffic, field) => expect(() => parseScenario({ traffic })).toThrow(field));
});

describe('agent sessions', () => {
  const agents = (sessions, more = {}) =>
    planOf({ model: 'qwen3.5-27b', gpus: ['h200'], target: { ttftMs: 20_000 } }, more, {
      traffic: {
        sessions: { atPeak: 400, secondsBetweenTurns: 30, historyShare: 0.97, ...sessions },
        inputTokens: 100_000,
        outputTokens: 600,
      },
    });

  it('arrive at sessions over the length of a turn', () => {
    // 400 / (30 s + 600 / 20) turns per second, of 600 tokens.
    const { usage } = agents({});
    expect((usage.outputTokensPerMonth * usage.peakToMean) / 2_628_000).toBeCloseTo(4000);
  });

  const NO_OFFLOAD = { allow: { cpuOffload: false } };

  it('each hold their own history, so memory can size the fleet', () => {
    const { option } = reportPlan(agents({}, NO_OFFLOAD)).verdict;
    expect(option).toMatchObject({ sessionLimit: 'memory', offloadTokens: 0 });
    expect(option.cacheHitShare).toBeGreaterThan(0.97 / 2);
    expect(option.replicas * option.kvPoolTokens).toBeGreaterThan(2 * 400 * 100_000);
  });

  it('let their histories go when turns are far apart', () => {
    expect(agents({ secondsBetweenTurns: 7200 }, NO_OFFLOAD).verdict.option).toMatchObject({
      sessionLimit: 'recompute',
      cacheHitShare: expect.closeTo(0),
    });
  });

  it('cost less the more host memory there is for their histories, and as without offload when there is little', () => {
    const optionWith = (hostMemoryGbPerGpu) => agents({}, { fleet: { hostMemoryGbPerGpu } }).verdict.option;
    const [little, usual, much] = [32, null, 1000].map(optionWith);
    expect(little.server.offloadBytes).toBe(0);
    expect(little.bill).toEqual(agents({}, NO_OFFLOAD).verdict.option.bill);
    expect(usual.bill.totalUsd).toBeLessThan(little.bill.totalUsd);
    expect(much.bill.totalUsd).toBeLessThan(usual.bill.totalUsd);
    expect(much.server.offloadBytes / much.server.gpusPerReplica).toBeLessThan(1000 * 2 ** 30);
  });

  it('get the same hits on an API', () => {
    const quote = { prices: { hostedUsdPerMillion: { input: 1, cachedInput: 0.1, output: 2 } } };
    expect(hostedBillOf(agents({}, quote)).usdPerMillionOutput).toBeCloseTo(2 + ((0.03 + 0.097) * 100_000) / 600);
  });
});

describe('a batch', () => {
  it('pays for the hours that it takes', () => {
    // 256M tokens are 38.44 GPU-hours, and each of four replicas loads for 62 s.
    const { batch, owned } = reportPlan(onePoint({ batch: { requests: 1e6, deadlineHours: 10 } }));
    expect(batch).toEqual({
      replicas: 4,
      gpus: 4,
      hours: expect.closeTo(9.61),
      totalUsd: expect.closeTo(192.58 + 0.345, 1),
    });
    expect(owned).toMatchObject({ purchaseUsd: null, paybackMonth: null });
  });

  it('counts the start against the deadline', () => {
    const loading = (loadSeconds) =>
      onePoint({ batch: { requests: 1e5, deadlineHours: 1 } }, { operations: { engines: { vllm: { loadSeconds } } } });
    // 3.84 GPU-hours, in what is left of the hour.
    expect(reportPlan(loading(60)).batch.replicas).toBe(4);
    expect(reportPlan(loading(1800)).batch.replicas).toBe(8);
    expect(loading(3600).options).toEqual([]);
    expect(loading(3600).ruledOut.map(({ code }) => code)).toContain('starts-too-late');
  });

  it('prices no build that would outlast the deadline', () => {
    const { compileTax } = reportPlan(
      onePoint({ batch: { requests: 1e4, deadlineHours: 0.1 } }, { operations: { assumedCompiledSpeedup: 0.2 } }),
    );
    expect(compileTax).toMatchObject({ requiredSpeedup: null, breakEven: null });
  });

  it('uses every GPU of a machine, and so finishes early', () => {
    const { batch } = reportPlan(
      onePoint({ batch: { requests: 1e6, deadlineHours: 10 } }, { prices: { gpusPerMachine: 8 } }),
    );
    expect(batch).toMatchObject({ replicas: 8, hours: expect.closeTo(4.805) });
  });

  it('has no latency target, and is never called monthly', () => {
    const { verdict, options } = reportPlan(
      planOf(FIRST, { traffic: { batch: { requests: 1e6, deadlineHours: 24 } }, target: { ttftMs: 1 } }),
    );
    expect(verdict.option.monthlyUsd.total).toBeLessThanOrEqual(options[0].monthlyUsd.total * 1.02);
    expect(verdict.reasons.join()).not.toContain('per month');
  });
});

describe('a budget', () => {
  it('buys whole replicas, or nothing', () => {
    const buys = (budgetUsdPerMonth) => budgetOf(onePoint({}, { budgetUsdPerMonth })).outputTokensPerMonth;
    expect([buys(8000) / (1850 * 2_628_000), buys(3000)]).toEqual([expect.closeTo(2, 6), 0]);
  });

  it.each([30_000, 200_000])(
    'of $%i covers as many people with agents as it says, though their peak changes',
    (usd) => {
      const team = (count) => ({
        model: 'qwen3.5-27b',
        gpus: ['h200'],
        traffic: { people: { count, use: 'coding-agent' } },
      });
      const { amount } = budgetOf(planOf(team(300), { budgetUsdPerMonth: usd })).volume;
      expect(billOf(team(amount))).toBeLessThanOrEqual(usd);
      expect(billOf(team(amount + 1))).toBeGreaterThan(usd);
    },
  );

  it('is not rounded up in words', () => {
    // Three replicas carry 14.585B.
    expect(describeBudget(onePoint({}, { budgetUsdPerMonth: 11_000 }))).toContain('up to 14.5B');
  });

  it('is never exceeded by the traffic that it buys', () => {
    fc.assert(
      fc.property(fc.integer({ min: 5000, max: 2e6 }), (budgetUsdPerMonth) => {
        const most = budgetOf(planOf(FIRST, { budgetUsdPerMonth })).outputTokensPerMonth;
        expect(billOf(FIRST, volume(most))).toBeLessThanOrEqual(budgetUsdPerMonth);
        expect(billOf(FIRST, volume(most * 1.02))).toBeGreaterThan(budgetUsdPerMonth);
      }),
      { numRuns: 30 },
    );
  });
});

it('compares models at the bills that their own plans give', () => {
  const rows = reportModels(
    comparedPlans(parseScenario({ ...FIRST, compareWith: ['qwen3-32b'] }), curvesOfModel, '2027-01-15'),
  );
  expect(rows.filter(({ model }) => model === 'qwen3-32b').length).toBeGreaterThan(1);
  for (const { model, precision, monthlyUsd } of rows)
    expect(monthlyUsd ?? Infinity).toBe(billOf(FIRST, { model, precision }));
});

describe('a target', () => {
  it.each([
    [{ ttftMs: 1 }, ['ttftMs']],
    [{ tokPerSPerUser: 9000 }, ['tokPerSPerUser']],
    [{ ttftMs: 1, tokPerSPerUser: 9000 }, ['ttftMs', 'tokPerSPerUser']],
  ])('of %j names what binds, and the nearest that works', (target, binding) => {
    const nearest = nearestTargetOf(planOf(FIRST, { target }));
    expect([nearest.binding, billOf(FIRST, { target: nearest.target })]).toEqual([
      binding,
      nearest.option.bill.totalUsd,
    ]);
    const tighter = {
      ttftMs: { ttftMs: nearest.target.ttftMs * 0.7 },
      tokPerSPerUser: { tokPerSPerUser: nearest.target.tokPerSPerUser * 1.4 },
    };
    for (const name of binding)
      expect(billOf(FIRST, { target: { ...nearest.target, ...tighter[name] } })).toBe(Infinity);
  });

  it("says where a benchmark's first wave sets the bill", () => {
    const kinds = findingsOf(planOf(FIRST, volume(1e11), { target: { ttftPercentile: 99 } })).map(({ kind }) => kind);
    expect(kinds).toContain('first-wave');
  });
});

it('asks what 20.000 means in a count, and not in a price', () => {
  expect(readField('20.000', { limit: { min: 1, max: 1e9 } })).toEqual({
    error: '20.000 can be read in two ways. Type 20,000 or 20.',
  });
  expect(readField('2.125', { limit: { min: 0.001, max: 1000 } })).toEqual({ value: 2.125 });
});
