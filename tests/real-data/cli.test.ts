import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { MEASURED } from '../support/plans';

// The built command, run from another folder as a user would.
const run = (args, input) =>
  spawnSync(process.execPath, [resolve('dist/cli.cjs'), ...args], { input, encoding: 'utf8', cwd: tmpdir() });

it('plans as text, and as JSON alone', () => {
  const scenario = JSON.stringify(MEASURED);
  expect(run(['plan', '-'], scenario).stdout).toContain('Run vLLM on 2 × H200 SXM: $8,184 per month');
  expect(JSON.parse(run(['plan', '-', '--json'], scenario).stdout).verdict).toMatchObject({
    engine: 'vllm',
    rules: ['frequent-changes'],
  });
});

it('says when a file outranks a flag, and reads numbers as the page does', () => {
  const flags = '--model qwen3-32b --engine vllm --gpu h200 --gpus 1 --precision fp8 --input-tokens 1,024 --json';
  const table = 'GPUs,Concurrency,Output tokens,Output tok/s\n2,8,500,900';
  const { stdout, stderr } = run(['import', '-', ...flags.split(' ')], table);
  expect(JSON.parse(stdout).curves).toMatchObject([{ gpus: 2, inputTokens: 1024 }]);
  expect(stderr).toContain('it says 2, so --gpus 1 is not used');
});

it('adds up the files of traffic that it is given', () => {
  const other = 'date,requests,input_tokens,output_tokens\n2026-05-05,1000,4000000,280000';
  const { stdout } = run(['traffic', resolve('tests/fixtures/import/usage-by-day.csv'), '-', '--json'], other);
  expect(JSON.parse(stdout)).toMatchObject({
    requests: 2000,
    meanInputTokens: 3000,
    meanOutputTokens: 500,
    spanS: 259_200,
  });
});

it.each([
  [['plan', 'missing.json'], '', 'no such file'],
  [['plan', '-'], '{"model": 3', 'JSON'],
  [['plan', '-'], '{"trafic": 1}', 'trafic'],
  [['plan', '-'], ' '.repeat(1_000_001), 'standard input is over the limit of 1 MB'],
  [['traffic', '-', '--input', 'a', '--output', 'a'], 'a,b\n1,2', 'cannot be both'],
  [['serve', '--port', 'x'], '', 'port'],
])('refuses %j with the cause and no stack', (args, input, cause) => {
  const { status, stdout, stderr } = run(args, input);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

it('prints a launch form alone, and its notes apart', () => {
  const scenario = JSON.stringify({
    model: 'qwen3-8b',
    engines: ['vllm'],
    gpus: ['h200'],
    traffic: { outputTokensPerMonth: 1e8 },
  });
  const { launchCommand } = JSON.parse(run(['plan', '-', '--json'], scenario).stdout).verdict;
  const { stdout, stderr } = run(['plan', '-', '--launch', 'shell', '--parsers', 'reasoning'], scenario);
  expect(stdout).toBe(`${launchCommand.replace(' --host', ' --reasoning-parser qwen3 --host')}\n`);
  expect(stderr).toContain('not run on a GPU');
});
