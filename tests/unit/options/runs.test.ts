import { describe, expect, it } from 'vitest';
import { findingsOf } from '@/lib/analysis/findings';
import { DEFAULTS_OVER_TUNED, tuningOf } from '@/lib/analysis/tuning';
import { optionIn, ownCurve, planOn, publishedRun, volume } from '@/tests/support/plans';

const sweep = (loads, conditions, tokPerSPerUser = 40) =>
  publishedRun(
    'vllm',
    loads.map((load) => [load, load * tokPerSPerUser, 100]),
    conditions,
  );
const planWithRuns = (runs, ...scenarios) => planOn(runs, { gpus: ['h200'], engines: ['vllm'] }, ...scenarios);
const curveOn = (...given) => optionIn(planWithRuns(...given), 'vllm').curve;

describe('which run speaks for a set-up', () => {
  it('a whole sweep, over a newer rerun of its light loads', () => {
    const whole = sweep([4, 16, 128]);
    expect(curveOn([whole, sweep([2, 4, 8], { date: '2026-06-01' })]).basis).toBe(whole);
  });

  it('a tuned server, over one on default settings at a nearer shape', () => {
    const tuned = sweep([4, 16, 64], { tuning: 'tuned', inputTokens: 4000 });
    expect(curveOn([tuned, sweep([4, 16, 64], { tuning: 'defaults' })]).basis).toBe(tuned);
  });

  it('one that held only a few short requests, but with nearly the doubt of an estimate', () => {
    const light = sweep([1, 4], { inputTokens: 230, outputTokens: 220 });
    const [withRun, without] = [[light], []].map((runs) => curveOn(runs).points.at(-1).spread);
    expect(withRun).toBeGreaterThan(0.9 * without);
  });

  it('the corrected rows too, when their old source is pinned', () => {
    const corrected = sweep([4, 16, 64], { source: 'inferencex-dsr1' });
    expect(curveOn([corrected], { pin: { source: 'aic-inferencex' } }).basis).toBe(corrected);
  });
});

it('does not call engines level when a run outside their pair halves the bill of one', () => {
  const pair = ['vllm', 'sglang'].map((engine) => sweep([4, 16, 64], { engine }));
  const verdictOn = (runs) =>
    planWithRuns(runs, volume(1e11), { engines: ['vllm', 'sglang'], pin: { source: 'inferencemax-2025-10' } }).verdict;
  expect(verdictOn(pair).confidence).toBe('tie');
  const faster = sweep([4, 16, 256], { gpus: 2 });
  expect(verdictOn([...pair, faster])).toMatchObject({ confidence: 'slight', doubt: 'pair-is-level' });
});

describe('server settings', () => {
  const LARGE = [volume(1e12), { pin: { source: 'inferencemax-2025-10' } }];
  const planWith = (tuning) => planWithRuns([sweep([4, 16, 64], { tuning })], ...LARGE);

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
    expect(tuningOf(planWithRuns([], { curves: [ownCurve('vllm', [[64, 2500, 100]])] }))).toBeNull();
  });

  it('is no finding where the fleet is the same either way', () => {
    const result = planWithRuns([sweep([4, 16, 64], { tuning: 'tuned' })], volume(1e6));
    expect(findingsOf(result).map(({ kind }) => kind)).not.toContain('tuning-matters');
  });
});
