import { describe, expect, it } from 'vitest';
import { describeChoice, describeReplica } from '@/lib/wording/option';
import { planOn, publishedRun } from '@/tests/support/plans';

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
  return planOn(runs, { gpus: ['h200'], allow, target, traffic }).options.filter(({ server }) => server.split);
}

describe('a split deployment', () => {
  it('is planned as measured, though its heads would not split over six GPUs', () => {
    expect(optionsAt({})).toMatchObject([
      { evidence: 'measured', capacityTokPerS: expect.closeTo(9000), warnings: [] },
    ]);
  });

  it('hardly moves with one more token', () => {
    const [{ point, evidence }] = optionsAt({ inputTokens: 923 });
    expect(evidence).toBe('scaled');
    expect(point.outputTokPerS / 9000).toBeCloseTo(1, 2);
    expect(point.concurrency / 256).toBeCloseTo(1, 2);
  });

  it('serves no more requests when replies are shorter, because prefill limits it', () => {
    const [{ point, range }] = optionsAt({ outputTokens: 461 });
    expect(point.outputTokPerS).toBeCloseTo(4500);
    expect(range.high.outputTokPerS).toBeGreaterThan(4500);
  });

  it('gains little from shorter prompts, because decode limits it', () => {
    const [{ point }] = optionsAt({ inputTokens: 130 });
    expect(point.outputTokPerS).toBeGreaterThan(9000);
    expect(point.outputTokPerS).toBeLessThan(1.25 * 9000);
  });

  it('holds no more long requests than its decode GPUs have room for', () => {
    const [{ point }] = optionsAt({ outputTokens: 100_000 });
    expect(point.concurrency).toBeLessThan(40);
  });

  it('reads no more prompt tokens a second than its run did, when prompts are far longer', () => {
    const [{ point }] = optionsAt({ inputTokens: 60_000 }, [split({}, [[4, 300, 100]])]);
    expect((point.outputTokPerS / 922) * 60_000).toBeLessThan(300);
  });

  it('stays apart from another on the same GPUs, and each is named', () => {
    const options = optionsAt({}, [split(), split({ decodeWorkers: 2 })]);
    expect(options.map(({ server }) => describeReplica(server)).sort()).toEqual([
      '6 × H200 SXM, split into 2 prefill + 2 × 2 decode',
      '6 × H200 SXM, split into 2 prefill + 4 decode',
    ]);
    expect(options.map(describeChoice)).toContain('vLLM on 6 × H200 SXM with split prefill');
  });
});
