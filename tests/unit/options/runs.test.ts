import { describe, expect, it } from 'vitest';
import { findingsOf } from '@/lib/analysis/findings';
import { DEFAULTS_OVER_TUNED, tuningOf } from '@/lib/analysis/tuning';
import { plan } from '@/lib/plan/plan';
import { parseScenario } from '@/lib/scenario/parse';
import { merged, ownCurve, publishedRun, volume } from '@/tests/support/plans';

const sweep = (loads, conditions, tokPerSPerUser = 40) =>
  publishedRun(
    'vllm',
    loads.map((load) => [load, load * tokPerSPerUser, 100]),
    conditions,
  );
const planOn = (runs, ...scenarios) =>
  plan(parseScenario(merged({ gpus: ['h200'], engines: ['vllm'] }, ...scenarios)), runs);
const curveOn = (...given) => planOn(...given).options.find(({ server }) => server.gpusPerReplica === 1).curve;

describe('which run speaks for a set-up', () => {
  it('a whole sweep, over a newer rerun of its light loads', () => {
    const whole = sweep([4, 16, 128]);
    expect(curveOn([whole, sweep([2, 4, 8], { date: '2026-06-01' })]).basis).toBe(whole);
  });

  it('a tuned server, over an unstated one at a nearer shape', () => {
    const tuned = sweep([4, 16, 64], { tuning: 'tuned', inputTokens: 4000 });
    expect(curveOn([tuned, sweep([4, 16, 64])]).basis).toBe(tuned);
  });

  it('none that held only a few short requests', () => {
    const light = sweep([1, 4], { inputTokens: 230, outputTokens: 220 });
    expect(curveOn([light]).evidence).toBe('estimated');
  });

  it('the corrected rows too, when their old source is pinned', () => {
    const corrected = sweep([4, 16, 64], { source: 'inferencex-dsr1' });
    expect(curveOn([corrected], { pin: { source: 'aic-inferencex' } }).basis).toBe(corrected);
  });
});

it('offers DP attention where only its peak was measured, but no such speculative set-up', () => {
  const peak = { gpus: 2, allAtOnceRequests: 256, tuning: 'tuned' };
  const runs = [sweep([256], { ...peak, layout: 'dp-attention' }), sweep([256], { ...peak, speculative: 'mtp' })];
  const { options } = planOn(runs, { allow: { speculativeCurves: true } });
  expect(options.filter(({ server }) => server.attentionRanks > 1 || server.draftTokens > 0)).toMatchObject([
    { evidence: 'estimated', curve: { peakRun: runs[0] } },
  ]);
});

describe('an all-at-once pair', () => {
  const burst = (engine, tokPerS, conditions) =>
    publishedRun(engine, [[256, tokPerS]], { allAtOnceRequests: 500, tuning: 'defaults', ...conditions });
  const pair = [burst('vllm', 2000), burst('sglang', 2600)];
  const speedsOn = (runs) => {
    const batch = { traffic: { inputTokens: 4000, batch: { requests: 1e6, deadlineHours: 10 } } };
    const { options } = planOn(runs, batch, { engines: ['vllm', 'sglang', 'trtllm'] });
    const onOne = options.filter(({ server }) => server.gpusPerReplica === 1);
    return Object.fromEntries(onOne.map(({ server, capacityTokPerS }) => [server.engine.id, capacityTokPerS]));
  };

  it('keeps its order when only its loser was run at another shape', () => {
    const { vllm, sglang, trtllm } = speedsOn([...pair, burst('vllm', 4000, { inputTokens: 4000 })]);
    expect(sglang).toBeGreaterThan(vllm);
    expect(trtllm).toBeLessThanOrEqual(vllm);
  });

  it('lets no estimate of its loser beat a sweep of its winner', () => {
    const { vllm, sglang } = speedsOn([...pair, sweep([4, 16, 64], { engine: 'sglang', inputTokens: 4000 }, 4)]);
    expect(sglang).toBeGreaterThan(vllm);
  });
});

it('does not call engines level when a run outside their pair halves the bill of one', () => {
  const pair = ['vllm', 'sglang'].map((engine) => sweep([4, 16, 64], { engine }));
  const verdictOn = (runs) =>
    planOn(runs, volume(1e11), { engines: ['vllm', 'sglang'], pin: { source: 'inferencemax-2025-10' } }).verdict;
  expect(verdictOn(pair).confidence).toBe('tie');
  const faster = sweep([4, 16, 64], { layout: 'dp-attention' }, 80);
  expect(verdictOn([...pair, faster])).toMatchObject({ confidence: 'slight', doubt: 'pair-is-level' });
});

describe('server settings', () => {
  const LARGE = [volume(1e12), { pin: { source: 'inferencemax-2025-10' } }];
  const planWith = (tuning) => planOn([sweep([4, 16, 64], { tuning })], ...LARGE);

  it('prices a tuned bill at the published ratios', () => {
    const result = planWith('tuned');
    const { assumes, tunedUsd, defaultsUsd, worstDefaultsUsd } = tuningOf(result);
    expect([assumes, tunedUsd]).toEqual(['tuned', result.verdict.option.bill.totalUsd]);
    expect(tunedUsd / defaultsUsd).toBeCloseTo(DEFAULTS_OVER_TUNED.median, 2);
    expect(tunedUsd / worstDefaultsUsd).toBeCloseTo(DEFAULTS_OVER_TUNED.lowest, 2);
    expect(findingsOf(result).map(({ kind }) => kind)).toContain('tuning-matters');
  });

  it('does not slow a run on defaults twice', () => {
    const result = planWith('defaults');
    const { tunedUsd, worstDefaultsUsd } = tuningOf(result);
    expect(worstDefaultsUsd).toBe(result.verdict.option.bill.totalUsd);
    expect(tunedUsd / worstDefaultsUsd).toBeCloseTo(DEFAULTS_OVER_TUNED.median, 2);
  });

  it('leaves the unknown unknown, and says nothing of your own server', () => {
    expect(tuningOf(planWith(undefined)).assumes).toBeNull();
    expect(tuningOf(planOn([], { curves: [ownCurve('vllm', [[64, 2500, 100]])] }))).toBeNull();
  });

  it('is no finding where the fleet is the same either way', () => {
    const result = planOn([sweep([4, 16, 64], { tuning: 'tuned' })], volume(1e6));
    expect(findingsOf(result).map(({ kind }) => kind)).not.toContain('tuning-matters');
  });
});
