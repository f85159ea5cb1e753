import { describe, expect, test } from 'vitest';
import { faultOf } from '@/lib/probe/faults';
import { parseProbeSettings } from '@/lib/probe/parse-settings';
import { budgetOf, isSaturated, levelsOf, secondsLeft } from '@/lib/probe/schedule';
import { curveOfResult } from '@/lib/probe/to-curve';
import { ownCurveSchema } from '@/lib/scenario/own-curve';
import { codesOf, DONE, delta, NO_TARGET, plainReply, replyOf, runOf, SMALL_PROBE, spread, usage } from './support';

const later = (reply, ms) => ({
  ...reply,
  ...Object.fromEntries(
    ['startedAtMs', 'endedAtMs', 'firstTokenAtMs', 'lastTokenAtMs'].map((at) => [at, reply[at] + ms]),
  ),
});

/** Eight rounds of one second each. */
const steadyReplies = (concurrency, tokens = 100) =>
  Array.from({ length: 8 * concurrency }, (_, i) => later(plainReply(tokens, 10, 1000), 1000 * (i % 8)));
const steadyRun = (concurrency, tokens = 100) => runOf(steadyReplies(concurrency, tokens), {}, { concurrency });

const failure = { status: 'failed', startedAtMs: 0, endedAtMs: 1, fault: faultOf('dropped') };

describe('a level', () => {
  test('that is steady has no warnings', () => {
    expect(steadyRun(4)).toMatchObject({ outputTokPerS: 400, meanConcurrency: 4, tpotP99Ms: 10, warnings: [] });
  });

  test('has interpolated percentiles, with their sample counts', () => {
    const run = runOf([100, 200, 300, 400, 500].map((ms) => plainReply(11, ms, 2 * ms)));
    expect(run).toMatchObject({ ttftP50Ms: 300, ttftP95Ms: 480, ttftP99Ms: 496, tpotP95Ms: 48 });
    expect(run).toMatchObject({ ttftSamples: 5, tpotSamples: 5 });
  });

  test('counts as goodput the requests that meet every limit, where equal passes', () => {
    const replies = [plainReply(100, 200, 1000), plainReply(100, 201, 1000), plainReply(100, 100, 2000)];
    const target = { ...NO_TARGET, ttftMs: 200, tokPerSPerUser: 60 };
    expect(runOf(replies, { target })).toMatchObject({ goodputRequestsPerS: 0.5, meetsTarget: true });
    expect(runOf(replies, { target: { ...target, ttftPercentile: 99 } }).meetsTarget).toBe(false);
    expect(runOf(replies)).toMatchObject({ goodputRequestsPerS: null, meetsTarget: null });
  });

  test('with nothing but failures has unknown figures, not zeros', () => {
    expect(runOf([failure])).toMatchObject({ outputTokPerS: null, ttftP50Ms: null, outputTokens: null, failed: 1 });
  });

  test('keeps time per token for a queued stream of whole words, several to a chunk', () => {
    const reply = replyOf([
      ...spread(25, 9000, 9990, delta({ content: ' some more long text' })),
      [9990, usage(100) + DONE],
    ]);
    expect(runOf([reply]).tpotP50Ms).toBe(10);
  });

  const withoutUsage = replyOf([...spread(25, 10, 1000, delta({ content: 'a' })), [1000, delta({}, 'length')]]);
  test.each([
    ['too-short', runOf([plainReply(100, 10, 1000)])],
    ['short-replies', steadyRun(1, 60)],
    ['long-replies', steadyRun(1, 160)],
    ['prompt-length', runOf(steadyReplies(1), { inputTokens: 4000 })],
    ['estimated-tokens', runOf([withoutUsage])],
    ['tpot-unmeasurable', runOf([plainReply(100, 1000, 1000)])],
    ['load-not-held', runOf(steadyReplies(2), {}, { concurrency: 8 })],
    ['client-bottleneck', runOf(steadyReplies(1), {}, { client: { busyShare: 0.97, delayP99Ms: 20 } })],
    ['client-bottleneck', runOf(steadyReplies(1), {}, { client: { busyShare: 0.3, delayP99Ms: 400 } })],
  ])('warns of %s', (code, run) => {
    expect(codesOf(run)).toContain(code);
  });
});

describe('the curve', () => {
  const deployment = { model: 'llama-3.3-70b', precision: 'fp8', engine: 'vllm', gpu: 'h100-sxm', gpus: 1 };
  const curveOf = (runs, asked = { inputTokens: 101, outputTokens: 100 }) =>
    curveOfResult({ date: '2026-12-01', sharedPrefixShare: 0, asked, runs }, deployment);
  const failing = runOf([...steadyReplies(2), failure], {}, { concurrency: 2 });

  test('is valid, keeps the shape asked for, and leaves out a level that lost over 5%', () => {
    const curve = ownCurveSchema.parse(curveOf([steadyRun(1), failing, steadyRun(4)]));
    expect(curve).toMatchObject({ origin: 'probed', inputTokens: 101, outputTokens: 100 });
    expect(curve.points).toMatchObject([
      { concurrency: 1, outputTokPerS: 100, ttftMs: { p95: 10 } },
      { concurrency: 4, outputTokPerS: 400 },
    ]);
    expect(curveOf([failing])).toBeNull();
  });

  test('has the shape and the load that were really served', () => {
    const curve = curveOf([runOf(steadyReplies(2, 60), {}, { concurrency: 8 })]);
    expect(curve).toMatchObject({ outputTokens: 60, points: [{ concurrency: 2 }] });
  });

  test('carries its gravest doubts in a label that fits a link', () => {
    const reply = replyOf([...spread(25, 10, 1000, delta({ content: 'a' })), [1000, delta({}, 'length')]]);
    const doubtful = runOf([reply], {}, { client: { busyShare: 0.97, delayP99Ms: 20 } });
    expect(ownCurveSchema.parse(curveOf([doubtful])).label).toBe(
      'Probe with estimated token counts, levels too short to trust and a busy client',
    );
    expect(curveOf([steadyRun(1)])).not.toHaveProperty('label');
  });

  test('saturates when a clean level adds under 5%', () => {
    expect(isSaturated([steadyRun(1), steadyRun(2)])).toBe(false);
    expect(isSaturated([steadyRun(1), steadyRun(2, 52)])).toBe(true);
    expect(isSaturated([steadyRun(4), failing])).toBe(false);
  });
});

describe('the schedule', () => {
  test('sorts levels, and drops default ones that the requests cannot fill', () => {
    expect(parseProbeSettings({ ...SMALL_PROBE, concurrency: [8, 1, 8] }).concurrency).toEqual([1, 8]);
    expect(levelsOf({ concurrency: null, requestsPerLevel: 10 }).map((level) => level.concurrency)).toEqual([1, 4, 8]);
  });

  test('budgets 8 + 32 measured requests, 1 + 8 short ones and 3 to open', () => {
    const budget = budgetOf({ concurrency: [1, 8], requestsPerLevel: null, inputTokens: 100, outputTokens: 50 });
    expect(budget).toEqual({ requests: 52, inputTokens: 5200, outputTokens: 41 * 50 + 11 * 8 });
  });

  test('has 8 + 4 rounds of 2 s left, less the 5 s gone', () => {
    const levels = levelsOf({ concurrency: [1, 8], requestsPerLevel: null });
    expect(secondsLeft(levels, { requestSeconds: 2, secondsIntoLevel: 5, levelSeconds: 600 })).toBe(19);
  });

  test.each([
    [{ concurrency: [2000] }, /concurrency: must be a whole number/],
    [{ concurrency: Array.from({ length: 17 }, (_, i) => i + 1) }, /at most 16/],
    [{ levelSeconds: 1e6 }, /levelSeconds/],
    [{ concurrency: [1024], inputTokens: 100_000 }, /in flight/],
  ])('refuses %j', (settings, cause) => {
    expect(() => parseProbeSettings({ ...SMALL_PROBE, ...settings })).toThrow(cause);
  });
});
