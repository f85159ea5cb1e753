import { describe, expect, it } from 'vitest';
import { plan } from '@/lib/plan/plan';
import { parseScenario } from '@/lib/scenario/parse';
import { describeChoice, describeReplica } from '@/lib/wording/option';
import { publishedRun } from '@/tests/support/plans';

const ROWS = [
  [32, 1600, 400],
  [256, 9000, 800],
];
const split = (more = {}, rows = ROWS) =>
  publishedRun('vllm', rows, {
    gpus: 6,
    layout: 'disaggregated',
    disaggregated: { prefillGpus: 2, decodeGpus: 4, ...more },
  });

function optionsAt(traffic, runs = [split()]) {
  const allow = { disaggregatedCurves: true, speculativeCurves: true };
  const target = { ttftMs: null, tokPerSPerUser: null };
  return plan(parseScenario({ gpus: ['h200'], allow, target, traffic }), runs).options.filter(
    ({ server }) => server.split,
  );
}

describe('a split deployment', () => {
  it('is planned as measured, though its heads would not split over six GPUs', () => {
    expect(optionsAt({})).toMatchObject([{ evidence: 'measured', capacityTokPerS: 9000, warnings: [] }]);
  });

  it('hardly moves with one more token', () => {
    const [{ point, evidence }] = optionsAt({ inputTokens: 923 });
    expect(evidence).toBe('scaled');
    expect(point.outputTokPerS / 9000).toBeCloseTo(1, 2);
    expect(point.concurrency / 256).toBeCloseTo(1, 2);
  });

  it('serves no more requests when replies are shorter, because prefill limits it', () => {
    const [{ point, range, warnings }] = optionsAt({ outputTokens: 461 });
    expect(point.outputTokPerS).toBeCloseTo(4500);
    expect(range.high.outputTokPerS).toBeGreaterThan(1.35 * 4500);
    expect(warnings).toMatchObject([{ code: 'split-unbalanced', message: expect.stringContaining('decode GPUs') }]);
  });

  it('gains little from shorter prompts, because decode limits it', () => {
    const [{ point, warnings }] = optionsAt({ inputTokens: 130 });
    expect(point.outputTokPerS).toBeGreaterThan(9000);
    expect(point.outputTokPerS).toBeLessThan(1.25 * 9000);
    expect(warnings[0].side).toBe('prefill');
  });

  it('holds no more long requests than its decode GPUs have room for', () => {
    const [{ point }] = optionsAt({ outputTokens: 100_000 });
    expect(point.concurrency).toBeLessThan(40);
  });

  it('is not stretched from one light load to far longer prompts', () => {
    expect(optionsAt({ inputTokens: 60_000 }, [split({}, [[4, 300, 100]])])).toEqual([]);
  });

  it('stays apart from another on the same GPUs, and each is named', () => {
    const options = optionsAt({}, [split(), split({ decodeWorkers: 2 }), { ...split(), speculative: 'mtp' }]);
    expect(options.map(({ server }) => describeReplica(server)).sort()).toEqual([
      '6 × H200 SXM, split into 2 prefill + 2 × 2 decode',
      '6 × H200 SXM, split into 2 prefill + 4 decode',
      '6 × H200 SXM, split into 2 prefill + 4 decode, speculative decoding',
    ]);
    expect(options.map(describeChoice)).toContain('vLLM on 6 × H200 SXM with split prefill and speculative decoding');
  });
});
