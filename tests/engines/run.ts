import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tokensPerMonthPerReplica } from '@/lib/cost/fleet';
import { planFindingOf } from '@/lib/probe/check/finding';
import { settingsOfPlan } from '@/lib/probe/check/plan';
import { describeOutcome } from '@/lib/probe/check/wording';
import { type EndpointInput, parseEndpoint } from '@/lib/probe/endpoint';
import { parseProbeSettings } from '@/lib/probe/parse-settings';
import type { ProbeResult } from '@/lib/probe/result';
import type { ProbeSettingsInput } from '@/lib/probe/settings';
import { curveOfResult, isAsAsked } from '@/lib/probe/to-curve';
import { withProbedCurve } from '@/lib/probe/to-scenario';
import { withTraffic } from '@/lib/scenario/edit';
import { parseScenario } from '@/lib/scenario/parse';
import { planToday } from '@/server/plan-today';
import { listModels, openConnection } from '@/server/probe/connection';
import { type ProbeControls, runProbe } from '@/server/probe/run-probe';
import { LLAMA_CPP_KEY, LLAMA_CPP_SLOT_TOKENS, startLlamaCpp, startOllama } from './servers';

const APIS = ['chat', 'completions'] as const;
const SETTINGS = { model: 'tiny', inputTokens: 400, outputTokens: 64, concurrency: [1, 4, 8], requestsPerLevel: 16 };

async function probe(endpoint: EndpointInput, settings: Partial<ProbeSettingsInput>, options?: ProbeControls) {
  const connection = await openConnection(parseEndpoint(endpoint));
  return runProbe(connection, parseProbeSettings({ ...SETTINGS, ...settings }), options).finally(connection.close);
}

async function modelsOf(endpoint: EndpointInput) {
  const connection = await openConnection(parseEndpoint(endpoint));
  return listModels(connection).finally(connection.close);
}

const faultOf = ({ ending }: ProbeResult) => (ending?.reason === 'fault' ? ending.fault.cause : null);

function assertMeasured(result: ProbeResult): void {
  assert.deepEqual(result.ending, { reason: 'finished' });
  for (const run of result.runs) {
    assert.ok(isAsAsked(run.inputTokens ?? 0, SETTINGS.inputTokens), `${run.inputTokens} input tokens`);
    assert.equal(run.areTokensEstimated, false);
  }
}

test('llama.cpp', async (t) => {
  const server = await startLlamaCpp();
  t.after(() => server.kill());
  t.diagnostic(server.build);
  const endpoint = { url: server.origin, apiKey: LLAMA_CPP_KEY };

  async function counters() {
    const reply = await fetch(`${server.origin}/metrics`, { headers: { authorization: `Bearer ${LLAMA_CPP_KEY}` } });
    const metrics = await reply.text();
    const counter = (name: string) => Number(new RegExp(`^llamacpp:${name} (.+)$`, 'm').exec(metrics)?.[1]);
    return { input: counter('prompt_tokens_total'), output: counter('tokens_predicted_total') };
  }

  await t.test('is recognised', async () => {
    assert.deepEqual(await modelsOf(endpoint), { models: ['tiny'], engine: 'llamacpp' });
  });

  for (const api of APIS) {
    await t.test(`${api}: our token totals match /metrics`, async (t) => {
      const before = await counters();
      const result = await probe(endpoint, { api });
      const after = await counters();
      assertMeasured(result);
      for (const run of result.runs) {
        assert.deepEqual([run.completed, run.outputTokens], [16, 64]);
        assert.ok((run.cachedInputTokens ?? Infinity) < 10, 'no more than the template comes from the cache');
      }
      // llama.cpp counts only the prompt tokens that it had to compute.
      const { inputTokens, cachedInputTokens, outputTokens } = result.totals;
      assert.equal(inputTokens - cachedInputTokens, after.input - before.input);
      assert.equal(outputTokens, after.output - before.output);
      t.diagnostic(JSON.stringify(result.totals));
    });
  }

  await t.test('a shared prefix is served from the cache', async () => {
    const [run] = (await probe(endpoint, { concurrency: [1], sharedPrefixShare: 0.5 })).runs;
    assert.ok(Math.abs((run?.cachedInputTokens ?? 0) - 200) < 10, `${run?.cachedInputTokens} cached tokens`);
  });

  await t.test('a gentle rate meets the target, and one that it cannot serve is overload', async (t) => {
    const [saturated] = (await probe(endpoint, { concurrency: [8] })).runs;
    const most = saturated?.requestsPerS ?? 0;
    const target = { ttftMs: 20_000 / most, ttftPercentile: 90 } as const;
    const at = (share: number, requestsPerLevel: number) =>
      probe(endpoint, { arrivals: { requestsPerS: share * most }, requestsPerLevel, target });
    const [gentle, heavy] = [await at(0.2, 20), await at(5, 60)];
    assertMeasured(gentle);
    assert.deepEqual(gentle.runs[0]?.arrivals?.misses, []);
    assert.deepEqual(heavy.runs[0]?.arrivals?.misses, ['overload', 'ttft']);
    t.diagnostic(`${describeOutcome(gentle)} ${describeOutcome(heavy)}`);
  });

  // The sweep and the check share the CPU with the server, so the machine's speed must not change between them.
  const onQuietMachine = { skip: process.env.CI ? 'it is timed, and CI machines are shared' : false };
  await t.test('a plan on its saturated sweep passes a check at the planned rate', onQuietMachine, async (t) => {
    const sweep = await probe(endpoint, { concurrency: null, requestsPerLevel: 128 });
    assert.deepEqual(sweep.ending, { reason: 'saturated' });
    const deployment = { model: 'llama-3.1-8b', precision: 'bf16', engine: 'llamacpp', gpu: 'l4', gpus: 1 } as const;
    const curve = curveOfResult(sweep, deployment);
    const ceilingTokPerS = Math.max(...curve.points.map(({ outputTokPerS }) => outputTokPerS));

    // The default target, with the traffic that just fills three replicas.
    const scenario = withProbedCurve(parseScenario({ traffic: sweep.asked }), curve);
    const planAt = (outputTokensPerMonth: number) => planToday(withTraffic(scenario, { outputTokensPerMonth }));
    const { verdict, usage } = planAt(1);
    const full = planAt(2.99 * tokensPerMonthPerReplica(verdict.option.capacityTokPerS, usage));
    const { option } = full.verdict;
    assert.deepEqual([option.tier, option.replicas], ['own', 3]);
    assert.ok(option.capacityTokPerS <= ceilingTokPerS * (1 + 1e-9), `${option.capacityTokPerS} tok/s planned`);

    const check = await probe(endpoint, { ...settingsOfPlan(full, option), concurrency: null, requestsPerLevel: null });
    const summary = `Swept ${curve.points.map((point) => point.outputTokPerS)} tok/s. ${describeOutcome(check)}`;
    assert.equal(planFindingOf(check, full, option)?.outcome.kind, 'holds', summary);
    t.diagnostic(summary);
  });

  await t.test('a session’s history is served from the cache', async (t) => {
    const arrivals = { requestsPerS: 5, maxInFlight: 1, sessions: { count: 1, historyShare: 0.9 } };
    const [run] = (await probe(endpoint, { arrivals, inputTokens: 1200, outputTokens: 8, requestsPerLevel: 13 })).runs;
    const cachedShare = (run?.cachedInputTokens ?? 0) / (run?.inputTokens ?? 1);
    // The request that closes each prompt is never cached, and this tokenizer makes much of it.
    assert.ok(cachedShare > 0.8 && cachedShare < 0.92, `${cachedShare} cached`);
    t.diagnostic(`${cachedShare} cached`);
  });

  await t.test('a wrong key and an overlong prompt are named', async () => {
    assert.equal(faultOf(await probe({ ...endpoint, apiKey: 'wrong' }, {})), 'unauthorized');
    assert.equal(faultOf(await probe(endpoint, { inputTokens: 2 * LLAMA_CPP_SLOT_TOKENS })), 'context-overflow');
  });

  await t.test('killed mid-run, it leaves the finished level', async () => {
    const result = await probe(endpoint, {}, { onEvent: ({ type }) => type === 'result' && server.kill('SIGKILL') });
    assert.equal(result.runs[0]?.completed, 16);
    assert.match(faultOf(result) ?? '', /refused|dropped/);
  });
});

test('Ollama', async (t) => {
  const server = await startOllama();
  t.after(() => server.kill());
  t.diagnostic(server.build);
  const endpoint = { url: server.origin };

  await t.test('is recognised', async () => {
    assert.deepEqual(await modelsOf(endpoint), { models: ['tiny:latest'], engine: 'ollama' });
  });

  for (const api of APIS) {
    await t.test(`${api}: replies that end early are reported`, async () => {
      // Ollama cannot be told to write on, and this model stops after a few dozen tokens.
      const result = await probe(endpoint, { api, outputTokens: 500, requestsPerLevel: 32 });
      assertMeasured(result);
      for (const run of result.runs) {
        assert.ok(run.warnings.some(({ code }) => code === 'short-replies'));
        // Now and then its very first token is the last.
        assert.ok(run.failures.every(({ cause }) => cause === 'empty'));
      }
    });
  }

  await t.test('an unknown model is named', async () => {
    assert.equal(faultOf(await probe(endpoint, { model: 'absent' })), 'not-found');
  });
});
