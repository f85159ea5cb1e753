import { describe, expect, it } from 'vitest';
import { PLAIN } from '@/lib/performance/server';
import {
  decodeStepSeconds,
  modelledSecondsPerToken,
  modelledTtftSeconds,
  prefillSeconds,
  timingOf,
  tokensPerStepOf,
} from '@/lib/performance/timing';
import { roundCosts, shape } from './support';

const timed = (workload, costs, settings) => timingOf(roundCosts(costs, { ...PLAIN, ...settings }), workload);
const ms = (value) => expect.closeTo(value / 1000, 9);

// While it decodes, its context averages 1,000 tokens: 1 MB, which takes 0.1 ms to read. It ends at 1.1 MB.
const REQUEST = shape(900, 200);

describe('a decode step', () => {
  it("is the fixed time, the weights, and each request's own work and context", () => {
    // 2 + 8 + 20 × (0.05 + 0.1)
    expect(decodeStepSeconds(timed(REQUEST), 20)).toEqual(ms(13));
  });

  it('slows by the square root of its batch', () => {
    // 2 + 8 + 16 × 0.15 + 0.5 × √16
    expect(decodeStepSeconds(timed(REQUEST, { batchGrowth: 0.0005 }), 16)).toEqual(ms(14.4));
  });

  it('reads only the experts that its batch touches', () => {
    const timing = timed(REQUEST, { experts: 0.04, expertShare: 0.1 });
    // One token touches a tenth of 40 ms of experts. Nine touch 0.9 ÷ (1 + 0.8), which is half.
    expect(decodeStepSeconds(timing, 1)).toEqual(ms(10.15 + 4));
    expect(decodeStepSeconds(timing, 9)).toEqual(ms(11.35 + 20));
  });
});

describe('prefill', () => {
  const attention = (reachTokens) => ({ pairs: [{ reachTokens, prefill: 1e-9, decode: 0 }] });

  it('takes a time for each token, and for each pair of tokens', () => {
    // 10,000 × 0.1 ms, and 10,000² ÷ 2 pairs at 1 ns.
    expect(timed(shape(10_000, 1), attention(Infinity)).prefill).toEqual(ms(1000 + 50));
  });

  it('skips a cached history, but its new tokens still attend to it', () => {
    // 1,000 new tokens, and (10,000² − 9,000²) ÷ 2 pairs.
    const turn = { ...shape(10_000, 1), historyShare: 0.9 };
    expect(timed(turn, attention(Infinity)).prefill).toEqual(ms(100 + 9.5));
  });

  it('looks no further back than sparse attention reaches', () => {
    // The first 2,000 tokens make 2M pairs, and the other 8,000 make 2,000 each.
    expect(timed(shape(10_000, 1), attention(2000)).prefill).toEqual(ms(1000 + 18));
  });
});

describe('time per token', () => {
  it('is a step, and a share of every prefill in the batch', () => {
    // 13 + 20 × 90 ÷ 200
    expect(modelledSecondsPerToken(timed(REQUEST), 20)).toEqual(ms(22));
  });

  it('grows with the queue once the pool is full, so throughput stays level', () => {
    const timing = timed(REQUEST, { kvPoolBytes: 22e6 });
    expect(timing.capacity).toBe(20);
    expect(modelledSecondsPerToken(timing, 60)).toEqual(ms(3 * 22));
  });

  it('is that of a smaller batch where a pipeline decodes several side by side', () => {
    expect(modelledSecondsPerToken(timed(REQUEST, { lanes: 2 }), 40)).toEqual(ms(22));
  });
});

it('holds a shared prefix once, and a history for each request', () => {
  const capacityFor = (workload) => timed(workload, { kvPoolBytes: 22e6 }).capacity;
  // (22 MB − 0.45) ÷ 0.65
  expect(capacityFor(shape(900, 200, 0.5))).toBeCloseTo(33.15);
  expect(capacityFor({ ...REQUEST, historyShare: 0.5 })).toBe(20);
});

it("adds to TTFT a whole request's time for each pool's worth of requests in the queue", () => {
  const others = { fixedMs: 0, chunkPrefills: 0, busyPrefills: 0, otherPrefills: 0, steps: 0 };
  const ttftAt = (load) =>
    modelledTtftSeconds(timed(REQUEST, { kvPoolBytes: 22e6 }), load, { ...others, ownPrefills: 1, queueShare: 1 });
  expect([ttftAt(20), ttftAt(40)]).toEqual([ms(90), ms(90 + 200 * 22)]);
});

describe('DP attention', () => {
  // Spread over all GPUs, a prompt takes 90 ms. A third of that work falls on one rank.
  const timing = timed(REQUEST, { rankPrefillToken: 1e-4 / 3 }, { attentionRanks: 8 });

  it('leaves seven ranks idle while one reads a lone prompt', () => {
    // 60 + 8 × 30
    expect(prefillSeconds(timing, 1)).toEqual(ms(300));
  });

  it('keeps more ranks busy as load rises', () => {
    // With 64 other requests, 3.5 of the 7 other ranks have a prompt too.
    expect(prefillSeconds(timing, 65)).toEqual(ms(60 + (8 * 30) / 4.5));
  });

  it("reads a lone request's context with one rank's bandwidth", () => {
    expect(decodeStepSeconds(timing, 1)).toEqual(ms(10.05 + 8 * 0.1));
  });
});

describe('speculation', () => {
  it('counts a draft token only if all before it were accepted', () => {
    expect(tokensPerStepOf(0, 0.9)).toBe(1);
    expect(tokensPerStepOf(3, 0)).toBe(1);
    expect(tokensPerStepOf(3, 0.5)).toBe(1 + 0.5 + 0.25 + 0.125);
  });

  it('divides the step, and not the prefills, by the tokens that it yields', () => {
    const timing = timed({ ...REQUEST, draftAcceptance: 0.3 }, {}, { draftTokens: 1 });
    expect(modelledSecondsPerToken(timing, 20)).toEqual(ms(13 / 1.3 + 9));
  });

  it('touches the experts of its drafted tokens too', () => {
    // Three requests with two drafted tokens each are nine tokens.
    const timing = timed(REQUEST, { experts: 0.04, expertShare: 0.1 }, { draftTokens: 2 });
    expect(decodeStepSeconds(timing, 3)).toEqual(ms(10.45 + 20));
  });
});
