import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseEndpoint } from '@/lib/probe/endpoint';
import { budgetOf } from '@/lib/probe/schedule';
import { listModels, openConnection } from '@/server/probe/connection';
import { inspectEndpoint, startSession, stopSession } from '@/server/probe/sessions';
import { replyJson } from '../../support/mock-engine';
import { codesOf, DONE, delta, mockEngine, probe, SMALL_PROBE, usage } from './support';

describe('a sweep', () => {
  test.each([
    ['chat', '/v1/chat/completions'],
    ['completions', '/v1/completions'],
  ])('measures %s, leaves warm-up out, and sends what it budgeted', async (api, path) => {
    const engine = await mockEngine();
    const result = await probe(engine, { api, concurrency: [1, 2] });
    const level = { completed: 4, failed: 0, inputTokens: 64, outputTokens: 12, ttftSamples: 4 };
    expect(result).toMatchObject({ format: 'tokenbill-probe', ending: { reason: 'finished' }, runs: [level, level] });
    const { requests, outputTokens } = budgetOf({ ...SMALL_PROBE, concurrency: [1, 2] });
    expect(result.totals).toMatchObject({ requests, outputTokens });
    expect(engine.seen.requests.map((request) => request.path)).toEqual(Array(requests).fill(path));
  });

  test('reuses its sockets, so that handshakes stay out of TTFT', async () => {
    const engine = await mockEngine();
    await probe(engine, { concurrency: [8], requestsPerLevel: 40 });
    expect(engine.seen.sockets).toBe(8);
  });

  test('counts no failure when a server closes the sockets that it offered to keep', async () => {
    const used = new Set();
    const intercept = (_, { socket }) => (used.has(socket) ? socket.destroy() : !used.add(socket));
    expect((await probe(await mockEngine({ intercept }))).runs).toMatchObject([{ completed: 4, failed: 0 }]);
  });

  test.each([
    ['a token a byte', (prompt) => prompt.length + 18],
    ['a long template', (prompt) => Math.round(1.3 * prompt.split(' ').length) + 300],
  ])('corrects prompt length for %s', async (_, countPromptTokens) => {
    const { runs } = await probe(await mockEngine({ countPromptTokens }), { inputTokens: 2000 });
    expect(Math.abs(runs[0].inputTokens - 2000)).toBeLessThanOrEqual(3);
  });

  test('shares the prefix asked for, and nothing after it', async () => {
    const engine = await mockEngine();
    await probe(engine, { inputTokens: 200, sharedPrefixShare: 0.5 });
    const openings = (words) => engine.seen.requests.slice(-4).map(({ prompt }) => prompt.split(' ', words).join(' '));
    expect([new Set(openings(100)).size, new Set(openings(101)).size]).toEqual([1, 4]);
  });

  test('ends at saturation, unless the levels were named', async () => {
    // After the opening and the first level, replies shrink from 100,000 tokens to 1: throughput falls on any machine.
    async function shrinkingEngine() {
      const tokens = () => (engine.seen.requests.length <= 3 + 1 + 8 ? 1e5 : 1);
      const intercept = (_, response) => response.end(delta({ content: 'a' }) + usage(tokens()) + DONE);
      const engine = await mockEngine({ intercept });
      return engine;
    }
    const load = { outputTokens: 1e5, requestsPerLevel: 8 };
    const climbed = await probe(await shrinkingEngine(), { ...load, concurrency: null });
    expect(climbed).toMatchObject({ ending: { reason: 'saturated' }, runs: [{ concurrency: 1 }, { concurrency: 4 }] });
    const named = await probe(await shrinkingEngine(), { ...load, concurrency: [1, 4, 8] });
    expect(named.runs).toHaveLength(3);
  });

  test.each([
    ['ignore_eos', ['ignore-eos-rejected'], false],
    ['stream_options', ['ignore-eos-rejected', 'usage-rejected'], true],
  ])('goes on without %s where it is rejected, and says so', async (field, codes, areTokensEstimated) => {
    const intercept = ({ body }, response) => field in body && replyJson(response, 400, { message: 'extra field' });
    const result = await probe(await mockEngine({ intercept }));
    expect(codesOf(result)).toEqual(codes);
    expect(result.runs).toMatchObject([{ completed: 4, outputTokens: 12, areTokensEstimated }]);
  });

  test('hangs up on a server that ignores the length limit', async () => {
    const { runs } = await probe(await mockEngine({ replyTokens: () => 1e9, tokenMs: 0.2 }));
    expect(codesOf(runs[0])).toEqual(expect.arrayContaining(['long-replies', 'estimated-tokens']));
  });

  test.each([usage(1e15), usage(12, { prompt_tokens: 1e15 })])('does not believe %s', async (claim) => {
    const intercept = (_, response) => response.end(delta({ content: 'a' }, 'length') + claim + DONE);
    const { runs, totals } = await probe(await mockEngine({ intercept }));
    expect(runs).toMatchObject([{ outputTokens: 12, inputTokens: null, areTokensEstimated: true }]);
    expect([codesOf(runs[0]), totals.outputTokens]).toEqual([expect.arrayContaining(['estimated-tokens']), 0]);
  });

  test('does not wait for a server that stays open after [DONE]', async () => {
    const intercept = (_, response) => response.write(delta({ content: 'a' }) + usage(1) + DONE) || true;
    expect((await probe(await mockEngine({ intercept }))).runs).toMatchObject([{ completed: 4 }]);
  });

  test('cuts a level off at its time limit', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    // 3 requests open, 2 warm up, 4 are answered, and the next 2 never are.
    const engine = await mockEngine({ intercept: () => engine.seen.requests.length > 9 });
    const result = probe(engine, { requestsPerLevel: 100, levelSeconds: 100 });
    await vi.waitUntil(() => engine.seen.requests.length === 11, 20_000);
    vi.advanceTimersByTime(100_000);
    expect((await result).runs).toMatchObject([{ completed: 4, cutOff: 2, failed: 0 }]);
  });

  test('connects to the address that was checked, and resolves the name once', async () => {
    const engine = await mockEngine({ ownedBy: 'tensorrt_llm' });
    const resolve = vi.fn(async () => ['127.0.0.1']);
    const connection = await openConnection(parseEndpoint({ url: `http://gpu.invalid:${engine.port}` }), resolve);
    const lists = await Promise.all([listModels(connection), listModels(connection)]).finally(connection.close);
    expect(lists[1]).toEqual({ models: ['mock'], engine: 'trtllm' });
    expect(resolve).toHaveBeenCalledOnce();
  });
});

describe('a probe for a page', () => {
  const local = { mode: 'local' };
  const endless = { ...SMALL_PROBE, requestsPerLevel: 20_000 };

  test('keeps its finished levels on Stop, and closes every socket', async () => {
    // 3 requests open, and 1 + 4 make the first level.
    const engine = await mockEngine({ holdsBack: (place) => place > 8 });
    const { id, events } = await startSession(local, engine, { ...SMALL_PROBE, concurrency: [1, 4] });
    await vi.waitUntil(() => engine.seen.open === 4, 20_000);
    stopSession(id);
    let last;
    for await (const event of events) last = event;
    expect(last.result).toMatchObject({ ending: { reason: 'stopped' }, runs: [{ concurrency: 1, completed: 4 }] });
    await vi.waitUntil(() => engine.seen.openSockets === 0, 20_000);
  });

  test('never sees the key in a model’s name, though the server still gets the name', async () => {
    const apiKey = 'sk-page-0123456789';
    const engine = await mockEngine({ model: `${apiKey}/llama` });
    const endpoint = { url: engine.url, apiKey };
    const { models } = await inspectEndpoint(local, endpoint);
    const { events } = await startSession(local, endpoint, { ...SMALL_PROBE, model: models[0] });
    let last;
    for await (const event of events) last = event;
    expect([models, last.result.model]).toEqual([['[key]/llama'], '[key]/llama']);
    expect(engine.seen.requests.at(-1).body.model).toBe(`${apiKey}/llama`);
  });

  test('is one of at most two, on different endpoints, and ends when its reader leaves', async () => {
    const engines = [await mockEngine(), await mockEngine(), await mockEngine()];
    const first = await startSession(local, engines[0], endless);
    await expect(startSession(local, engines[0], endless)).rejects.toThrow(/being probed/);
    const second = await startSession(local, engines[1], endless);
    await expect(startSession(local, engines[2], endless)).rejects.toThrow(/2 probes/);
    await Promise.all([first.events.cancel(), second.events.cancel()]);
    const third = await vi.waitFor(() => startSession(local, engines[2], endless), 20_000);
    await third.events.cancel();
  });

  test.each([
    { mode: 'off', because: 'public' },
    { mode: 'listed', hosts: ['gpu.example'] },
  ])('sends nothing under %j', async (access) => {
    const engine = await mockEngine();
    await expect(inspectEndpoint(access, engine)).rejects.toThrow(/tokenbill probe/);
    await expect(startSession(access, engine, SMALL_PROBE)).rejects.toThrow(/tokenbill probe/);
    expect(engine.seen.sockets).toBe(0);
  });
});
