import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { POST as COMPARE } from '@/app/api/v1/compare/route';
import { POST } from '@/app/api/v1/plan/route';
import { answerSchema } from '@/lib/api/answer';
import { comparedModelSchema } from '@/lib/api/compare';
import { openApiDocument } from '@/lib/api/openapi';
import { refusalSchema } from '@/lib/api/request';
import { compress } from '@/lib/link/compress';
import { pack } from '@/lib/link/contents';
import { linkTo } from '@/lib/link/link';
import { LINK_VERSION } from '@/lib/link/migrations';
import { formatToken } from '@/lib/link/token';
import { MAX_SCENARIO_BYTES, parseScenario } from '@/lib/scenario/parse';
import { PRESETS } from '@/lib/scenario/presets';
import { ARTICLE, MEASURED, merged } from '../../support/plans';

async function post(body, init = {}) {
  const sent = body.constructor === Object ? JSON.stringify(body) : body;
  const response = await POST(new Request('http://localhost/api/v1/plan', { method: 'POST', body: sent, ...init }));
  return { status: response.status, json: await response.json() };
}

it('prices a scenario, and gives the same answer for its link and for the answer itself', async () => {
  const { json } = await post(MEASURED);
  expect(json.verdict.headline).toBe('Run vLLM on 2 × H200 SXM');
  expect(json.verdict.option.monthlyUsd.gpus).toBeCloseTo(2 * 5.4 * 730);
  expect((await post({ link: `https://example.com${json.link}` })).json).toEqual(json);
  expect((await post(json)).json).toEqual(json);
});

it('says when the data is newer than a link, and when the link compares two scenarios', async () => {
  const scenario = parseScenario(MEASURED);
  const stored = pack({ scenario, pinned: null, benchmarksDate: '2025-01-01' });
  const old = formatToken({ version: LINK_VERSION, body: compress(JSON.stringify(stored)) });
  const noticesOf = async (link) => (await post({ link })).json.notices;
  expect(await noticesOf(`/?s=${old}`)).toEqual([expect.stringContaining('is newer than this link')]);
  expect(await noticesOf(linkTo(scenario, scenario))).toEqual([expect.stringContaining('two scenarios')]);
  expect(await noticesOf(linkTo(scenario))).toEqual([]);
});

it.each([
  ['a bad value', '{"traffic":{"inputTokens":-1}}', 'traffic.inputTokens', 'must be a number from 1'],
  ['an unknown field', '{"fleet":{"headrom":0}}', 'fleet.headrom', 'unknown field'],
  ['an unknown id', '{"gpus":["h900"]}', 'gpus.0', 'unknown GPU "h900"'],
  ['deep nesting', `{"model":${'['.repeat(15_000)}${']'.repeat(15_000)}}`, 'scenario', 'limit of 64 levels'],
  ['a huge list', `{"gpus":[${'1,'.repeat(4e5)}1]}`, 'scenario', 'more than 20,000 values'],
  ['broken JSON', '{"model":', 'scenario', 'is not JSON'],
  ['an empty body', '', 'scenario', 'is empty'],
  ['a list', '[]', 'scenario', 'must be an object'],
  ['a cut link', '{"link":"/?s=1.40.abc"}', 'link', 'cut short'],
])('answers %s with 400 and the field', async (_name, body, field, cause) => {
  const { status, json } = await post(body);
  expect(status).toBe(400);
  expect(refusalSchema.parse(json).faults).toEqual([{ field, message: expect.stringContaining(cause) }]);
  expect(json.error).toContain(field);
});

it('takes a body at the limit, and stops reading one that never ends', async () => {
  expect((await post('{}'.padEnd(MAX_SCENARIO_BYTES))).status).toBe(200);
  expect((await post('{}'.padEnd(MAX_SCENARIO_BYTES + 1))).status).toBe(413);
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) });
  const { status, json } = await post(endless, { duplex: 'half' });
  expect([status, json.error]).toEqual([413, 'scenario: is over the limit of 1 MB']);
});

describe('the OpenAPI document', () => {
  const { schemas } = openApiDocument('1.0.0').components;
  const $defs = JSON.parse(JSON.stringify(schemas).replaceAll('#/components/schemas/', '#/$defs/'));
  const published = (name) => z.fromJSONSchema({ ...$defs[name], $defs });

  it('allows and refuses what the API does', () => {
    const scenario = published('Scenario');
    const inputs = [{}, ARTICLE, { trafic: {} }, { model: 'gpt-9' }, { fleet: { headroom: 2 } }];
    expect(inputs.map((input) => scenario.safeParse(input).success)).toEqual([true, true, false, false, false]);
  });

  it.each([
    ...PRESETS.map(({ name, scenario }) => [name, scenario]),
    ['nothing viable', { target: { tokPerSPerUser: 9000 } }],
    ['a hosted price', merged(ARTICLE, { prices: { hostedUsdPerMillion: { input: 0.5, output: 1.5 } } })],
    ['a budget', { budgetUsdPerMonth: 20_000 }],
    ['a batch', { traffic: { batch: { requests: 1e6, deadlineHours: 12 } } }],
    ['a team of developers', { traffic: { people: { count: 300, use: 'coding-agent' } } }],
    ['split prefill', { model: 'deepseek-r1', gpus: ['b200'], allow: { disaggregatedCurves: true } }],
    ['GPUs at hand', { fleet: { existing: { gpu: 'h200', count: 4 } } }],
  ])('describes the answer to %s', async (_name, scenario) => {
    const { json } = await post(scenario);
    expect(published('Answer').safeParse(json).error).toBeUndefined();
    expect(answerSchema.safeParse(json).error).toBeUndefined();
  });

  it('lets a later release add to an answer, which the strict schema refuses', async () => {
    const { json } = await post(MEASURED);
    const later = { ...json, verdict: { ...json.verdict, added: 1 } };
    expect([published('Answer'), answerSchema].map((schema) => schema.safeParse(later).success)).toEqual([true, false]);
  });

  it('describes a comparison of models', async () => {
    const body = JSON.stringify({ ...MEASURED, compareWith: ['gpt-oss-120b'] });
    const rows = await (await COMPARE(new Request('http://localhost/api/v1/compare', { method: 'POST', body }))).json();
    expect(comparedModelSchema.array().min(2).safeParse(rows).error).toBeUndefined();
  });
});
