import { describe, expect, test } from 'vitest';
import { faultOfStatus } from '@/lib/probe/faults';
import { isEvidence } from '@/lib/probe/result';
import { event } from '../../support/mock-engine';
import {
  codesOf,
  DONE,
  delta,
  mockEngine,
  NO_TARGET,
  plainReply,
  probe,
  replyOf,
  runOf,
  spread,
  usage,
} from './support';

const text = delta({ content: ' word' });
const times = (count, reply) => Array.from({ length: count }, () => reply);

// Each of these was reported against another benchmark client.
describe('mistakes that other clients shipped', () => {
  test('a role-only chunk is not the first token (vllm#3768)', () => {
    const reply = replyOf([
      [5, delta({ role: 'assistant', content: '' })],
      [500, text + usage(1) + DONE],
    ]);
    expect(runOf([reply]).ttftP50Ms).toBe(500);
  });

  test('reasoning stops the TTFT clock (guidellm#737)', () => {
    const reply = replyOf([
      [100, delta({ reasoning: 'hm', content: '' })],
      [2100, text + usage(2) + DONE],
    ]);
    expect(runOf([reply]).ttftP50Ms).toBe(100);
  });

  test('a reply that ends while still reasoning is a success (inference-perf#559)', () => {
    const reply = replyOf([...spread(16, 80, 380, delta({ reasoning_content: 'hm' })), [380, delta({}, 'length')]]);
    expect(runOf([reply], { outputTokens: 16 })).toMatchObject({ completed: 1, ttftP50Ms: 80, outputTokens: 16 });
  });

  test.each([
    ['inferred', {}],
    ['stated', { completion_tokens_details: { reasoning_tokens: 200 } }],
  ])('hidden reasoning, %s, leaves time per token unknown (genai-bench#81)', (_, details) => {
    const run = runOf([replyOf([...spread(50, 4000, 5000, text), [5000, usage(250, details) + DONE]])]);
    expect(run).toMatchObject({ outputTokPerS: 50, tpotP50Ms: null, tpotSamples: 0 });
    expect(codesOf(run)).toContain('tpot-unmeasurable');
  });

  test('reasoning tokens count (perf_analyzer#433)', () => {
    const reply = replyOf([
      ...spread(474, 100, 12_000, delta({ reasoning_content: 'hm' })),
      ...spread(38, 12_025, 13_120, text),
      [13_120, usage(512, { completion_tokens_details: { reasoning_tokens: 474 } }) + DONE],
    ]);
    const run = runOf([reply]);
    expect(run).toMatchObject({ outputTokens: 512, tpotSamples: 1 });
    expect(run.outputTokPerS).toBeCloseTo(39.0, 1);
  });

  test('a stream that ends in an error event failed (vllm#57519)', () => {
    const broken = replyOf([...spread(3, 10, 30, text), [40, event({ error: { message: 'engine died' } }) + DONE]]);
    const run = runOf([broken, plainReply(100, 200, 1000)]);
    expect(run).toMatchObject({ completed: 1, failed: 1, outputTokPerS: 100, ttftMeanMs: 200, ttftSamples: 1 });
  });

  test('a 200 whose body is only an error failed (inference-perf#713)', () => {
    const error = replyOf([[5, '{"error":{"message":"no capacity"}}']]);
    const run = runOf([...times(9, plainReply(100, 10, 1000)), error]);
    expect(run).toMatchObject({ completed: 9, failed: 1, outputTokens: 100 });
    expect(run.failures[0].message).toContain('no capacity');
  });

  test('shedding load does not meet the target (InferenceX#357)', () => {
    const shed = { status: 'failed', startedAtMs: 0, endedAtMs: 1, fault: faultOfStatus(503, '', String) };
    const replies = [...times(60, shed), ...times(40, plainReply(100, 50, 1000))];
    const run = runOf(replies, { target: { ...NO_TARGET, ttftMs: 100 } });
    expect(run).toMatchObject({ failed: 60, ttftP50Ms: 50, meetsTarget: false, goodputRequestsPerS: null });
    expect(run.failures).toMatchObject([{ cause: 'server-error', count: 60 }]);
    expect(isEvidence(run)).toBe(false);
  });

  describe('a parser that throws under ignore_eos (guidellm#979)', () => {
    const engineThatThrows = (when) =>
      mockEngine({
        intercept: (request, response) =>
          request.body.ignore_eos && when(request) && response.end(event({ error: 'unexpected token' })),
      });
    const inChat = ({ path }) => path.includes('/chat/');

    test('is avoided through the completions API, at once for gpt-oss', async () => {
      const engine = await engineThatThrows(inChat);
      const known = await probe(engine, { model: 'openai/gpt-oss-120b' });
      expect(engine.seen.requests.some(inChat)).toBe(false);
      for (const result of [known, await probe(engine)]) {
        expect(result).toMatchObject({ api: 'completions', runs: [{ completed: 4, failed: 0 }] });
        expect(codesOf(result)).toEqual(['completions-used']);
      }
    });

    test.each([{}, { arrivals: { requestsPerS: 200 }, requestsPerLevel: 10 }])(
      'is avoided when it spares the warm-up and throws only now and then: %j',
      async (load) => {
        let count = 0;
        const result = await probe(
          await engineThatThrows((request) => inChat(request) && ++count > 3 && count % 2),
          load,
        );
        expect(result).toMatchObject({ api: 'completions', ending: { reason: 'finished' }, runs: [{ failed: 0 }] });
      },
    );

    test('is left without ignore_eos if it throws in both APIs', async () => {
      const result = await probe(await engineThatThrows(() => true));
      expect(result).toMatchObject({ api: 'chat', runs: [{ completed: 4, failed: 0 }] });
      expect(codesOf(result)).toEqual(['ignore-eos-dropped']);
    });

    test('is not blamed for a server that fails however it is asked', async () => {
      const result = await probe(
        await mockEngine({ intercept: (_, response) => response.end(event({ error: 'no GPU' })) }),
      );
      expect([result.api, codesOf(result)]).toEqual(['chat', []]);
      expect(result.ending.fault.message).toContain('no GPU');
    });
  });

  test('keep-alive comments are neither tokens nor faults (sglang#37986)', () => {
    const reply = replyOf([[1, ':\n\n'], [2, ': keep-alive\n\n'], ...spread(10, 300, 390, text), [390, DONE]]);
    expect(runOf([reply])).toMatchObject({ completed: 1, outputTokens: 10, ttftP50Ms: 300 });
  });

  test('a chunk is not a token (vllm#35471)', () => {
    const reply = replyOf([...spread(25, 40, 1000, delta({ content: 'a b c d ' })), [1000, usage(100) + DONE]]);
    expect(runOf([reply])).toMatchObject({ outputTokPerS: 100, tpotP50Ms: 960 / 99 });
  });

  test('TTFT is no part of the time between tokens (llmperf#99)', () => {
    expect(runOf([plainReply(11, 1000, 1200)]).tpotP50Ms).toBe(20);
  });

  test('text is never tokenised again (flexible-inference-bench#66)', () => {
    const reply = replyOf([...spread(101, 5000, 6000, delta({ content: ' ' })), [6000, usage(101) + DONE]]);
    expect(runOf([reply]).tpotP50Ms).toBe(10);
  });

  test('time per token leaves out the first token (guidellm#1144)', () => {
    expect(runOf([plainReply(101, 1000, 3000)]).tpotP50Ms).toBe(20);
  });

  test('tokens of requests that the time limit cut off count (guidellm#529)', () => {
    const cut = replyOf(spread(250, 100, 60_000, delta({ content: ' two words' })), 'cut-off');
    const whole = replyOf([
      ...spread(500, 100, 60_000, delta({ content: ' two words' })),
      [60_000, usage(1000) + DONE],
    ]);
    const run = runOf([...times(10, whole), ...times(10, cut)]);
    expect(run).toMatchObject({ outputTokPerS: 250, outputTokens: 1000, cutOff: 10, areTokensEstimated: true });
  });

  test('no prompt meets a warm prefix cache, in this run or the next (vllm#52884)', async () => {
    const cache = new Set();
    const engine = await mockEngine({
      firstTokenMs: ({ prompt }) => {
        const opening = prompt.slice(0, 12);
        const isWarm = cache.has(opening);
        cache.add(opening);
        return isWarm ? 1 : 50;
      },
    });
    const results = [await probe(engine, { concurrency: [2, 4] }), await probe(engine, { concurrency: [2, 4] })];
    expect(cache.size).toBe(engine.seen.requests.length);
    expect(results.flatMap(({ runs }) => runs.map((run) => run.ttftP50Ms > 45))).toEqual([true, true, true, true]);
  });

  test('the server sees the concurrency asked for (endpoints#301)', async () => {
    const waiting = [];
    // Nobody is answered until 64 wait, so a smaller pool would stall.
    const engine = await mockEngine({
      intercept: (_, response) => {
        if (engine.seen.requests.length <= 3) return false;
        if (waiting.push(response) === 64) for (const each of waiting.splice(0)) each.end(text + usage(1) + DONE);
        return true;
      },
    });
    const { runs } = await probe(engine, { concurrency: [64], requestsPerLevel: 128 });
    expect(runs).toMatchObject([{ peakConcurrency: 64, completed: 128 }]);
  });
});
