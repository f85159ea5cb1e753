import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { linkTo } from '@/lib/link/link';
import { readLink } from '@/lib/link/read-link';
import { MAX_OWN_CURVES } from '@/lib/scenario/limits';
import { replyJson } from '../support/mock-engine';
import { ownCurve, planOf } from '../support/plans';
import { mockEngine } from '../unit/probe/support';

const COMMAND = resolve('dist/cli.cjs');
const KEY = 'sk-command-0123456789';
const MODEL = 'meta-llama/Llama-3.3-70B-Instruct-FP8';
const SMALL = '--concurrency 1,4 --requests 8 --input-tokens 200 --output-tokens 12'.split(' ');
const HARDWARE = '--gpu h200 --gpus 2'.split(' ');

/** The built command. Not spawnSync, because the mock shares this process. */
function start(args, input = '', cwd = '.') {
  const env = { ...process.env, TOKENBILL_API_KEY: KEY, TOKENBILL_PUBLIC_URL: '' };
  let child;
  const ended = new Promise((resolve) => {
    child = execFile(process.execPath, [COMMAND, ...args], { env, cwd }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
  onTestFinished(() => child.kill());
  child.stdin.end(input);
  return { child, ended };
}

const run = (args, input) => start(args, input).ended;

test('prints progress, a table, and a link that prices the result at the probed shape', async () => {
  const { url } = await mockEngine({ model: MODEL, apiKey: KEY });
  const { status, stdout, stderr } = await run(['probe', '--url', url, ...SMALL, ...HARDWARE, '--ttft-ms', '1e6']);
  expect(status).toBe(0);
  expect(stderr).toMatch(/up to 24 requests.*\nRecorded as Llama 3.3 70B.*vLLM on 2 × H200.*Concurrency 4: 0 of 8/s);
  expect(stdout).toMatch(/^Concurrency.*\n +1 .*\n +4 .*\n\nLink: http:\/\/127.0.0.1:3000\/\?s=\S+\n$/);
  expect(stdout + stderr).not.toContain(KEY);

  const { scenario } = readLink(stdout);
  expect(scenario).toMatchObject({ traffic: { inputTokens: 200, outputTokens: 12 }, target: { ttftMs: 1e6 } });
  const { options } = planOf(scenario, { target: { tokPerSPerUser: null } });
  const own = options.find(({ curve }) => curve.basis?.origin === 'probed');
  expect(own).toMatchObject({
    curve: { basis: { inputTokens: 200, outputTokens: 12 } },
    server: { gpusPerReplica: 2 },
  });
});

test('probes for the scenario in a link, and answers with a link to the same site', async () => {
  const { url } = await mockEngine({ ownedBy: 'sglang' });
  const traffic = { outputTokensPerMonth: 7e9, inputTokens: 150, outputTokens: 20 };
  const given = `https://bill.example${linkTo(planOf({ traffic, curves: [ownCurve('vllm', [[1, 50]])] }).scenario)}`;
  const args = ['probe', '--url', url, '--concurrency', '2', ...HARDWARE, '--scenario', given];
  const unsure = await run(args);
  expect(unsure.stderr).toContain('For a link that prices the result, add --precision.');
  expect(unsure.stdout).not.toContain('Link');

  const { stdout, stderr } = await run([...args, '--precision', 'fp8']);
  expect(stderr).toContain('The server’s name does not confirm it');
  expect(stdout).toContain('Link: https://bill.example/?s=');
  expect(readLink(stdout).scenario).toMatchObject({
    traffic,
    curves: [{ engine: 'vllm' }, { engine: 'sglang', model: 'llama-3.3-70b', inputTokens: 150, outputTokens: 20 }],
  });
});

test('guesses no hardware, and writes JSON that import reads back', async () => {
  const { url } = await mockEngine({ model: MODEL });
  const { stdout, stderr } = await run(['probe', '--url', url, ...SMALL, '--json']);
  expect(stderr).toContain('add --gpu and --gpus.');
  const { runs, link } = JSON.parse(stdout);
  expect(link).toBeNull();
  const imported = JSON.parse((await run(['import', '-', '--json'], stdout)).stdout);
  expect(imported.runs).toMatchObject(runs.map(({ concurrency, outputTokPerS }) => ({ concurrency, outputTokPerS })));
});

test.skipIf(process.platform === 'win32')('keeps the finished levels, and their link, on Ctrl-C', async () => {
  // 3 requests open, and 1 + 8 make the first level.
  const engine = await mockEngine({ model: MODEL, holdsBack: (place) => place > 12 });
  const { child, ended } = start(['probe', '--url', engine.url, ...SMALL, ...HARDWARE, '--json']);
  await vi.waitUntil(() => engine.seen.open === 4, 30_000);
  child.kill('SIGINT');
  const { status, stdout } = await ended;
  const { runs, ending, link } = JSON.parse(stdout);
  expect([status, ending.reason, runs.length]).toEqual([130, 'stopped', 1]);
  expect(readLink(link).scenario.curves).toMatchObject([{ points: [{ concurrency: 1 }] }]);
});

test.each([
  ['{"trafic": 1}', /trafic/],
  [JSON.stringify({ curves: Array(MAX_OWN_CURVES).fill(ownCurve('vllm', [[1, 50]])) }), /no room for another curve/],
])('refuses a scenario that it could not price, before it sends anything: %#', async (scenario, cause) => {
  const engine = await mockEngine();
  const { status, stderr } = await run(['probe', '--url', engine.url, '--scenario', '-'], scenario);
  expect([status, stderr, engine.seen.sockets]).toEqual([1, expect.stringMatching(cause), 0]);
});

test('refuses to check a batch, which has no rate', async () => {
  const scenario = JSON.stringify({ traffic: { batch: { requests: 1e6, deadlineHours: 10 } } });
  const { status, stderr } = await run(
    ['probe', '--url', (await mockEngine()).url, '--scenario', '-', '--rate'],
    scenario,
  );
  expect([status, stderr]).toEqual([1, expect.stringContaining('a batch has no peak rate')]);
});

test.skipIf(process.platform === 'win32')(
  'saves the finished levels in a file when its terminal hangs up',
  async () => {
    const folder = mkdtempSync(join(tmpdir(), 'tokenbill-hang-up-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const engine = await mockEngine({ holdsBack: (place) => place > 12 });
    const { child, ended } = start(['probe', '--url', engine.url, ...SMALL], '', folder);
    await vi.waitUntil(() => engine.seen.open === 4, 30_000);
    child.stdout.destroy();
    child.stderr.destroy();
    child.kill('SIGHUP');
    await ended;
    const [name] = readdirSync(folder);
    expect(JSON.parse(readFileSync(join(folder, name), 'utf8')).runs).toMatchObject([{ concurrency: 1, completed: 8 }]);
  },
);

test('--rate with no number checks the plan, and ends in a sentence', async () => {
  const { url } = await mockEngine({ model: `${MODEL}-${KEY}` });
  const scenario = {
    traffic: { requestsPerDay: 20 * 86_400, peakToMean: 2, inputTokens: 100, outputTokens: 10 },
    target: { ttftMs: 1e6, tokPerSPerUser: 0.1 },
    engines: ['vllm'],
  };
  const args = ['probe', '--url', url, '--rate', '--requests', '4', '--scenario', '-', '--json'];
  const { stdout, stderr } = await run(args, JSON.stringify(scenario));
  const { runs, check } = JSON.parse(stdout);
  expect(runs[0].arrivals.askedPerS * check.plan.planned.replicas).toBeCloseTo(40, 0);
  expect(check.summary).toMatch(/^Target met at .* over 4 requests\. If this server is Llama .* the plan holds/);
  expect(stdout + stderr).not.toContain(KEY);

  const other = await run(args, JSON.stringify({ ...scenario, engines: ['sglang'] }));
  expect(other.stderr).toContain('This server is not the plan’s: it runs vLLM, not SGLang');
  expect(JSON.parse(other.stdout).check.summary).toContain('That does not check the plan');
});

test('a failed check gives a link and a file with the bill that it names', async () => {
  // It turns away four requests of the first run.
  const engine = await mockEngine({
    model: MODEL,
    tokenMs: 0,
    intercept: (_, response) =>
      engine.seen.requests.length > 8 && engine.seen.requests.length < 13 && replyJson(response, 429, {}),
  });
  const shape = { inputTokens: 100, outputTokens: 10 };
  const scenario = {
    traffic: { requestsPerDay: 40 * 86_400, peakToMean: 1, ...shape },
    target: { ttftMs: 1e6, tokPerSPerUser: null },
    curves: [ownCurve('vllm', [[8, 500, 100]], shape)],
  };
  const args = ['probe', '--url', engine.url, '--rate', '--requests', '12', '--search', '--scenario', '-', '--json'];
  const { stdout } = await run(args, JSON.stringify(scenario));
  const { check, link } = JSON.parse(stdout);
  const { curves } = JSON.parse((await run(['import', '-', '--json'], stdout)).stdout);
  expect([check.plan.planned.replicas, check.plan.outcome.fleet.replicas, curves.length]).toEqual([1, 2, 1]);
  for (const applied of [link, '-']) {
    const answer = await run(['plan', applied, '--json'], JSON.stringify({ ...scenario, curves }));
    expect(JSON.parse(answer.stdout).verdict.option.monthlyUsd.total).toBeCloseTo(check.plan.outcome.fleet.monthlyUsd);
  }
});

test.each([
  ['--rate', /needs a number, or a --scenario/],
  ['--rate 5 --concurrency 4', /cannot be used with/],
  ['--sessions 4', /--sessions needs --rate/],
  ['--rate 5 --sessions 4', /go together/],
  ['--rate 0.1 --requests 400', /take 66.7 min to arrive/],
])('refuses %s', async (flags, cause) => {
  const engine = await mockEngine();
  const { status, stderr } = await run(['probe', '--url', engine.url, ...flags.split(' ')]);
  expect([status, stderr, engine.seen.requests]).toEqual([1, expect.stringMatching(cause), []]);
});
