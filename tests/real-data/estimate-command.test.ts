import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { readQueries } from '@/cli/read-queries';
import { FINE_TUNE_CONFIG } from '../support/model-configs';
import { MEASURED } from '../support/plans';

const run = (args, input) => spawnSync(process.execPath, ['dist/cli.cjs', ...args], { input, encoding: 'utf8' });

const HEADER = 'model,gpu,gpus,engine,precision,input_tokens,output_tokens,concurrency';
const ROW = 'llama-3.3-70b,h200,1,vllm,fp8,922,922,64';

it('estimates one result a row, in order, on every rung', () => {
  const rows = [
    ROW,
    'llama-3.3-70b,h200,1,vllm,fp8,922,922,48',
    'llama-3.3-70b,h200,1,vllm,fp8,2000,300,48',
    'qwen3-14b,l40s,1,sglang,bf16,2000,300,8',
    'llama-3.3-70b,l4,1,vllm,fp8,922,922,1',
  ];
  const { status, stdout } = run(['estimate', '-', '--json'], [HEADER, ...rows].join('\n'));
  const results = JSON.parse(stdout);
  expect(status).toBe(0);
  expect(results.map(({ evidence }) => evidence)).toEqual([
    'measured',
    'interpolated',
    'scaled',
    'estimated',
    'unavailable',
  ]);
  expect(results[0].outputTokPerS).toBeCloseTo(1637, 0);
  for (const { outputTokPerS, outputTokPerSLow, outputTokPerSHigh } of results.slice(0, -1)) {
    expect(outputTokPerSLow).toBeLessThan(outputTokPerS);
    expect(outputTokPerSHigh).toBeGreaterThan(outputTokPerS);
  }
  // Eight streams each get 300 tokens in the time of a first token and 299 more. The median TTFT is below the mean.
  const { outputTokPerS, ttftMs, tpotMs } = results[3];
  expect((8 * 300 * 1000) / (ttftMs + 299 * tpotMs) / outputTokPerS).toBeCloseTo(1, 1);
  expect(results[4]).toMatchObject({
    ...{ outputTokPerS: null, outputTokPerSLow: null, outputTokPerSHigh: null, tpotMs: null, ttftMs: null },
    reason: expect.stringContaining('at least 4 GPUs'),
  });
});

it('gives the KV pool for a cache precision and a memory fraction', () => {
  const rows = [',', 'bf16,0.92', 'FP8,', 'bf16,0.8'].map((cells) => `qwen3-8b,l40s,1,vllm,bf16,900,100,1,${cells}`);
  const { stdout } = run(['estimate', '-', '--json'], [`${HEADER},kv_precision,memory_fraction`, ...rows].join('\n'));
  const [byDefault, stated, fp8, smaller] = JSON.parse(stdout).map(({ kvPoolTokens }) => kvPoolTokens);
  expect(stated).toBe(byDefault);
  expect(fp8 / byDefault).toBeCloseTo(2);
  expect(smaller).toBeLessThan(byDefault);
});

it.each([
  [`${HEADER},memory_fraction\n${ROW},90`, /line 2: memory_fraction.*0.1 to 1/],
  [`${HEADER}\n${ROW}\n${ROW.replace('h200', 'h300')}`, /line 3.*h300/],
  [`${HEADER}\n${ROW.replace(',64', ',0')}`, /line 2: concurrency/],
  [`${HEADER.replace(',engine', '')}\n${ROW}`, /engine is missing/],
  ['', /no header row/],
])('refuses bad table %# with the cause and no stack', (table, cause) => {
  const { status, stdout, stderr } = run(['estimate', '-'], table);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

it('reads a table as a spreadsheet saves it', () => {
  const saved =
    'Sizing\r\n\r\nConcurrency;Model;GPU;GPUs;Engine;Precision;Input tokens;Output tokens;Note\r\n64;Llama 3.3 70B;H200;1;vLLM;FP8;922,0;922;x\r\n;;;;;;;;\r\n';
  expect(readQueries(saved)).toEqual(readQueries(`${HEADER}\n${ROW}`));
});

it('plans for the model in a config.json', () => {
  const folder = mkdtempSync(join(tmpdir(), 'tokenbill-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const config = join(folder, 'config.json');
  writeFileSync(config, JSON.stringify(FINE_TUNE_CONFIG));
  const { stdout, stderr } = run(
    ['plan', '-', '--model-config', config],
    JSON.stringify({ ...MEASURED, model: 'qwen3-8b' }),
  );
  expect(stdout).toMatch(/^Llama 3.3 70B, FP8, .*\n\nRun /);
  expect(stderr).toContain('LoRA');
});
