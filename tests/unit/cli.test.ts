import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { resolve } from 'node:path';
import { expect, it } from 'vitest';
import { FIRST } from '../support/plans';

// The built command, run from another folder as a user would.
const run = (args, input) =>
  spawnSync(process.execPath, [resolve('dist/cli.cjs'), ...args], { input, encoding: 'utf8', cwd: tmpdir() });

it('plans as text, and as JSON alone', () => {
  const scenario = JSON.stringify(FIRST);
  expect(run(['plan', '-'], scenario).stdout).toContain('Run vLLM on 2 × H200 SXM: $8,184 a month');
  expect(JSON.parse(run(['plan', '-', '--json'], scenario).stdout).verdict).toMatchObject({
    engine: 'vllm',
    rules: ['frequent-changes'],
  });
});

it.each([
  [['plan', 'missing.json'], '', 'no such file'],
  [['plan', '-'], '{"model": 3', 'JSON'],
  [['plan', '-'], '{"trafic": 1}', 'trafic'],
  [['serve', '--port', 'x'], '', 'port'],
])('refuses %j with the cause and no stack', (args, input, cause) => {
  const { status, stdout, stderr } = run(args, input);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});
