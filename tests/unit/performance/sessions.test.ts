import { describe, expect, it } from 'vitest';
import { PLAIN } from '@/lib/performance/server';
import { historiesOf, shareOfHistoriesHit, steadyStateAt, withHistories } from '@/lib/performance/sessions';
import { timingOf } from '@/lib/performance/timing';
import { roundCosts, shape } from './support';

// A session's cache is 10 MB. A turn takes 0.095 s to prefill with its history, and 0.855 s more without.
const TURN = { ...shape(9500, 500), historyShare: 0.9, sessionTokPerS: 10 };
const MEMORY_PER_CONTEXT = 2;

/** Its pool of 1 GB holds 100 contexts, and so 50 sessions. */
const replica = (offloadBytes = 0) => roundCosts({}, { ...PLAIN, gpusPerReplica: 1, offloadBytes });
const historiesOn = (costs) => historiesOf(costs, TURN, MEMORY_PER_CONTEXT);

/** From `[concurrency, tok/s]` rows in which every turn finds its history. */
function steadyPoints(costs, rows, place = 0) {
  const points = rows.map(([concurrency, outputTokPerS]) => ({ concurrency, outputTokPerS, ttftMs: 100, spread: 0 }));
  return withHistories(points, timingOf(costs, TURN), historiesOn(costs), place);
}

it('keeps no histories for traffic without sessions', () =>
  expect(historiesOf(replica(), shape(9500, 500))).toBeNull());

it('finds every history that is held, and past that a share that falls with the square of the overload', () => {
  expect([25, 50, 100].map((sessions) => shareOfHistoriesHit(sessions, 50))).toEqual([1, 1, 0.25]);
});

describe('the steady state', () => {
  // 20 ms a token at either load. The 50 sessions that are held ask for 500 tokens/s.
  const ROWS = [
    [5, 250],
    [40, 2000],
  ];
  const [light, cliff, heavy] = steadyPoints(replica(), ROWS);

  it('costs nothing while all histories are held', () => {
    expect(light).toEqual({ concurrency: 5, outputTokPerS: 250, ttftMs: 100, spread: 0 });
  });

  it('has a point at the cliff, with the doubt about where it lies', () => {
    expect(cliff).toMatchObject({ concurrency: expect.closeTo(10), outputTokPerS: expect.closeTo(500) });
    expect(cliff.spread).toBeGreaterThan(0);
    expect(steadyPoints(replica(), ROWS, -0.5)[1].outputTokPerS).toBeCloseTo(500 * Math.exp(-cliff.spread / 2));
  });

  it('gains little past the cliff, where each turn that misses slows all the others', () => {
    // 721.6 tokens/s are 72.16 sessions, so 1 − (50 ÷ 72.16)² = 52% of turns miss.
    // A token then takes 20 ms + 40 × 52% × 855 ms ÷ 500 = 55.5 ms, and 40 requests make 721 tokens/s.
    expect(heavy.outputTokPerS).toBeCloseTo(721, -0.5);
    expect(heavy.ttftMs).toBeCloseTo(100 + 0.52 * 855, -0.5);
  });

  it.each([
    [400, 1, 'speed'],
    [500, 1, 'memory'],
    [1000, 0.25, 'recompute'],
  ])('at %i tokens/s hits %f, and is limited by %s', (outputTokPerS, shareHit, limit) => {
    const state = steadyStateAt({ outputTokPerS, limitedBy: 'speed' }, historiesOn(replica()));
    expect(state).toMatchObject({ shareHit, limit });
  });
});

describe('offload', () => {
  it.each([
    [3e9, 150],
    [0.5e9, 50],
  ])('of %d bytes holds %i sessions, since it keeps a copy of the pool too', (bytes, sessionsHeld) => {
    expect(historiesOn(replica(bytes))).toMatchObject({ sessionsInPool: 50, sessionsHeld });
  });

  it('moves the cliff, and makes the turns that left the pool wait for a reload', () => {
    // Of 100 sessions, a quarter are found in the pool. The rest load 10 MB at 32 GB/s.
    const [point] = steadyPoints(replica(3e9), [[20, 1000]]);
    expect(point).toMatchObject({ outputTokPerS: 1000, ttftMs: expect.closeTo(100 + 0.75 * 0.3125, 6) });
  });
});
