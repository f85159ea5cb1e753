import { describe, expect, test } from 'vitest';
import { mean, sum } from '@/lib/base/statistics';
import { drawArrivals, requestsAt } from '@/lib/probe/check/arrivals';
import { contextsOfSession } from '@/lib/probe/check/histories';
import { settingsOfPlan } from '@/lib/probe/check/plan';
import { bracketOf, nextRate } from '@/lib/probe/check/search';
import { describeOutcome } from '@/lib/probe/check/wording';
import { replyJson } from '../../support/mock-engine';
import { planOf } from '../../support/plans';
import { seeded, simulate } from './paper-server';
import { codesOf, mockEngine, probe } from './support';

const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1);

describe('arrivals', () => {
  test('keep the rate exactly, with the gaps of a Poisson process', () => {
    const times = drawArrivals({ requestsPerS: 50, requests: 5000, leadSeconds: 0 }, seeded(1)).map((at) => at.dueMs);
    const gaps = times.slice(1).map((at, index) => at - times[index]);
    expect(mean(gaps)).toBeCloseTo(20, 1);
    expect(gaps.filter((gap) => gap > 20).length / gaps.length).toBeCloseTo(1 / Math.E, 1);
  });

  test.each([
    ['30 seconds', 10, 'typical', 100, 300],
    ['five replies’ time', 10, 'typical', 1000, 2500],
    ['ten requests past p99', 10, 99, 100, 1000],
    ['half the time limit', 0.5, 99, 100, 150],
  ])('are as many as %s', (_, rate, ttftPercentile, outputTokens, requests) => {
    const target = { ttftMs: 500, ttftPercentile, tokPerSPerUser: 20 };
    expect(requestsAt(rate, { requestsPerLevel: null, outputTokens, levelSeconds: 600, target })).toBe(requests);
  });
});

describe('a run', () => {
  test.each([
    ['at 85% of capacity', 8.5, {}, false],
    ['that is over before the first reply', 100, { slots: 1000, requests: 50 }, false],
    ['at 125% of capacity', 12.5, {}, true],
    ['of 20 requests at 4 times capacity', 4, { slots: 1, requests: 20 }, true],
  ])('%s is told apart', (_, rate, options, isOverloaded) => {
    const found = SEEDS.map((seed) => simulate(rate, { ...options, seed }).arrivals.misses.includes('overload'));
    expect(found).toEqual(SEEDS.map(() => isOverloaded));
  });

  test('reports the rate that was finished, not the one that was asked for', () => {
    expect(simulate(5).requestsPerS).toBeCloseTo(5, 1);
    expect(simulate(30).requestsPerS).toBeCloseTo(10, 0);
  });

  test('is judged at the user’s percentile, where a failure is slower than any limit', () => {
    const missesAt = (ttftPercentile, rate, options = {}) =>
      simulate(rate, { ...options, target: { ttftMs: 150, ttftPercentile } }).arrivals.misses;
    expect([missesAt('typical', 7), missesAt(99, 7)]).toEqual([[], ['ttft']]);
    expect([missesAt(95, 1, { failEvery: 50 }), missesAt(99, 1, { failEvery: 50 })]).toEqual([[], ['failures']]);
  });

  test('counts the wait in the speed per user', () => {
    const target = { tokPerSPerUser: 95 };
    expect([simulate(1, { target }).arrivals.misses, simulate(9, { target }).arrivals.misses]).toEqual([[], ['speed']]);
  });

  test('that is too short to show slight overload never has the search settle above saturation', () => {
    const found = SEEDS.map((seed) => {
      const runs = [];
      for (let rate = 30; rate; rate = nextRate(runs)) runs.push(simulate(rate, { requests: 80, seed }));
      return bracketOf(runs).met.arrivals.askedPerS;
    });
    expect(Math.min(...found)).toBeGreaterThan(8);
    expect(Math.max(...found)).toBeLessThanOrEqual(10);
  });

  test('says when it is too small to trust', () => {
    const target = { ttftMs: 500, ttftPercentile: 99 };
    expect(codesOf(simulate(5, { requests: 20, target }))).toEqual(['too-short', 'few-requests']);
    expect(codesOf(simulate(5, { requests: 500, target }))).toEqual([]);
  });

  test('that passes though the server fell behind says so', () => {
    const runs = SEEDS.map((seed) => simulate(1.2, { slots: 1, requests: 40, seed }));
    const passed = runs.filter((run) => run.meetsTarget);
    expect(passed.length).toBeGreaterThan(0);
    expect(passed.map(codesOf)).toEqual(passed.map(() => ['falling-behind']));
  });
});

test.each([0, 0.5, 0.8, 0.97])('a session keeps the mean context, and repeats %d of it', (historyShare) => {
  const contexts = contextsOfSession(historyShare);
  expect(mean(contexts)).toBeCloseTo(1);
  expect(1 - contexts.at(-1) / sum(contexts)).toBeCloseTo(historyShare);
});

test('no history outgrows the context that the plan launches with', () => {
  const sessions = { atPeak: 4, secondsBetweenTurns: 5, historyShare: 0.97 };
  const plan = planOf({
    model: 'llama-3.1-8b',
    traffic: { sessions, inputTokens: 120_000, outputTokens: 500 },
    target: { ttftMs: null, tokPerSPerUser: null },
  });
  const { longestInputTokens } = settingsOfPlan(plan, plan.verdict.option).arrivals.sessions;
  const contexts = contextsOfSession(0.97, longestInputTokens / 120_000);
  expect(120_000 * contexts.at(-1)).toBeLessThan(131_072 - 500);
  expect(mean(contexts)).toBeCloseTo(1);
  expect(1 - contexts.at(-1) / sum(contexts)).toBeCloseTo(0.97);
});

describe('against a server', () => {
  const at = (requestsPerS, more = {}) => ({ arrivals: { requestsPerS, ...more }, requestsPerLevel: 20 });

  test('requests go out though none is answered', async () => {
    // 3 requests open the probe, and 1 warms up.
    const engine = await mockEngine({ holdsBack: (place) => place > 4 && engine.seen.requests.length < 24 });
    const [run] = (await probe(engine, at(500))).runs;
    expect(run).toMatchObject({ completed: 20, concurrency: 1024, arrivals: { heldBack: 0 } });
    expect(run.peakConcurrency).toBeGreaterThanOrEqual(20);
  });

  test('the cap holds, is reported, and does not stop the clock', async () => {
    const result = await probe(await mockEngine({ firstTokenMs: 25 }), at(1000, { maxInFlight: 1 }));
    const [run] = result.runs;
    expect(run).toMatchObject({ completed: 20, concurrency: 1, peakConcurrency: 1 });
    // The last request waited for at least 19 others.
    expect(run.ttftP99Ms).toBeGreaterThan(18 * 25);
    expect(codesOf(run)).toContain('capped');
    expect(describeOutcome(result)).toContain('The cap of 1 in flight was reached.');
  });

  test('requests still held at the time limit are unfinished', async () => {
    const load = { ...at(200, { maxInFlight: 1 }), requestsPerLevel: 100, levelSeconds: 1 };
    const [run] = (await probe(await mockEngine({ firstTokenMs: 20, tokenMs: 0 }), load)).runs;
    expect(run.completed + run.cutOff).toBe(100);
    expect(run.arrivals.misses).toContain('unfinished');
  });

  test('a miss starts a search, and a server that sheds load is no fault', async () => {
    // Every other request is turned away during the first run only.
    let finishedRuns = 0;
    const intercept = (_, response) =>
      finishedRuns === 0 &&
      engine.seen.requests.length > 4 &&
      engine.seen.requests.length % 2 &&
      replyJson(response, 429, {});
    const engine = await mockEngine({ intercept, tokenMs: 0 });
    const onEvent = ({ type }) => type === 'result' && finishedRuns++;
    const result = await probe(engine, at(400, { searches: true }), { onEvent });
    const [first, alone, lower] = result.runs;
    expect([first.failed > 0, alone.arrivals, lower.failed]).toEqual([true, null, 0]);
    expect(lower.arrivals.askedPerS).toBeLessThan(400);
    expect(first.arrivals.misses).toContain('failures');
    expect(result.ending).toEqual({ reason: 'finished' });
  });

  test.each([
    ['dies', (engine) => engine.close(), /refused/],
    [
      'lives on with a dead engine',
      (_, response) => replyJson(response, 500, { error: 'EngineDeadError' }),
      /EngineDead/,
    ],
  ])('a server that %s late in a run is a fault, and no miss', async (_, crash, cause) => {
    const engine = await mockEngine({
      intercept: (_, response) => engine.seen.requests.length > 20 && crash(engine, response),
    });
    const result = await probe(engine, at(100));
    expect(result.ending.fault.message).toMatch(cause);
    expect(result.runs.map(({ meetsTarget }) => meetsTarget)).toEqual([null]);
    expect(describeOutcome(result)).toMatch(/^A fault broke the run/);
  });

  test('there is no search when one request alone misses the target', async () => {
    const load = { ...at(200, { searches: true }), target: { ttftMs: 2 } };
    const result = await probe(await mockEngine(), load);
    expect(result.runs).toHaveLength(2);
    expect(describeOutcome(result)).toMatch(/Even one request at a time misses it.*more replicas would not help/);
  });

  test('each turn repeats its own session’s past, and grows', async () => {
    const engine = await mockEngine({ firstTokenMs: 0, tokenMs: 0 });
    const sessions = { count: 3, historyShare: 0.9 };
    const result = await probe(engine, {
      ...at(500, { sessions, maxInFlight: 1 }),
      inputTokens: 1000,
      requestsPerLevel: 78,
    });
    const prompts = engine.seen.requests.slice(3).map(({ prompt }) => prompt.replace(/ Now write.*/, ''));
    const newWords = prompts.map((prompt, index) => {
      const past = prompts.slice(0, index).findLast((earlier) => prompt.startsWith(earlier)) ?? '';
      return (prompt.length - past.length) / 5;
    });
    expect(mean(newWords.slice(3))).toBeGreaterThan(85);
    expect(mean(newWords.slice(3))).toBeLessThan(125);
    expect(result).toMatchObject({ sessions, sharedPrefixShare: 0.9, runs: [{ arrivals: { sessions: 3 } }] });
    expect(codesOf(result.runs[0])).not.toContain('prompt-length');
  });
});
