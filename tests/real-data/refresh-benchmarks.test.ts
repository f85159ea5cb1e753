import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { SOURCES } from '@/lib';
import { refreshBenchmarks } from '@/scripts/benchmarks/refresh';

let folder = '';
const pathOf = (name) => join(folder, `${name}.json`);
const stored = (source = 'inferencex-2026-05') => JSON.parse(readFileSync(pathOf(source), 'utf8'));

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'benchmarks-'));
  for (const { id } of SOURCES) writeFileSync(pathOf(id), '[]');
});
afterEach(() => rmSync(folder, { recursive: true }));

/** Made-up figures: each user gets `speed` tokens/s on four GPUs. */
const row = (conc, more = {}, speed = 50) => ({
  model: 'glm5',
  hardware: 'h100',
  framework: 'trt',
  precision: 'fp8',
  isl: 1024,
  osl: 1024,
  conc,
  date: '2026-06-01',
  image: 'release:1.3.0rc2-cu130',
  spec_method: 'none',
  disagg: false,
  is_multinode: false,
  decode_tp: 4,
  decode_ep: 2,
  decode_dp_attention: false,
  num_prefill_gpu: 8,
  num_decode_gpu: 8,
  prefill_num_workers: 0,
  decode_num_workers: 0,
  metrics: {
    output_tput_per_gpu: (conc * speed) / 4,
    mean_ttft: 0.25,
    median_ttft: 0.2,
    mean_tpot: 1 / speed,
    median_tpot: 1 / speed,
  },
  ...more,
});

function refresh(reply, dryRun = false) {
  writeFileSync(pathOf('feed'), typeof reply === 'string' ? reply : JSON.stringify(reply));
  return refreshBenchmarks({ feeds: [pathOf('feed')], folder, today: '2026-12-01', dryRun });
}

it('turns seconds and throughput per GPU into a curve, once', async () => {
  const feed = [row(8), row(4), row(4), row(4, { framework: 'atom' })];
  expect(await refresh(feed, true)).toContain('+ glm-5 fp8 trtllm 4 × h100-sxm 1024/1024 at 8: 400 tok/s');
  expect(stored()).toEqual([]);
  expect(await refresh(feed)).toContain('Left out 1 row: unknown engine atom.');
  const points = [{ concurrency: 4, outputTokPerS: 200, ttftMs: { mean: 250, p50: 200 } }, { concurrency: 8 }];
  expect(stored()).toMatchObject([{ gpus: 4, engineVersion: '1.3.0rc2', inputTokens: 922, tuning: 'tuned', points }]);
  expect(await refresh(feed)).toContain('0 new, 0 replaced');
});

it('counts the throughput of a split deployment per decode GPU, and its cost over all', async () => {
  await refresh([row(64, { disagg: true, is_multinode: true, framework: 'dynamo-sglang', num_decode_gpu: 4 })]);
  const disaggregated = { prefillGpus: 8, decodeGpus: 4, orchestrator: 'dynamo' };
  expect(stored()).toMatchObject([{ gpus: 12, engine: 'sglang', disaggregated, points: [{ outputTokPerS: 3200 }] }]);
});

it('replaces a load with a newer run only, and keeps the rest', async () => {
  await refresh([row(4), row(8), row(16)]);
  const feed = [row(4, { date: '2026-07-01' }, 60), row(8, { date: '2026-05-01' }, 70)];
  expect(await refresh(feed)).toContain('0 new, 1 replaced');
  const points = [{ outputTokPerS: 240, run: { date: '2026-07-01' } }, { outputTokPerS: 400 }, { concurrency: 16 }];
  expect(stored()).toMatchObject([{ date: '2026-06-01', points }]);
  expect(await refresh(feed)).toContain('0 new, 0 replaced');
});

it('does not join runs of other versions that are months apart', async () => {
  await refresh([row(4), row(8, { date: '2026-11-01', image: 'release:1.4.0' })]);
  expect(stored().map(({ engineVersion }) => engineVersion)).toEqual(['1.4.0', '1.3.0rc2']);
});

it.each([
  ['inferencemax-2025-10', 'leaves it there', [1, 1]],
  ['inferencex-dsr1', 'moves it into the whole sweep', [0, 2]],
])('counts a run that %s has only once: it %s', async (source, _outcome, counts) => {
  await refresh([row(4)]);
  writeFileSync(pathOf(source), JSON.stringify(stored()));
  writeFileSync(pathOf('inferencex-2026-05'), '[]');
  await refresh([row(4), row(8)]);
  expect([stored(source), stored()].map((curves) => curves.flatMap(({ points }) => points).length)).toEqual(counts);
});

it.each([
  ['[{"model": "gl', 'it is not JSON'],
  [{ error: 'Unknown model' }, 'it is not a list'],
  [[], 'no usable row'],
  [[row(4), row(8, { metrics: null })], 'missing or unreadable fields'],
  [[row(4, { metrics: { ...row(4).metrics, mean_tpot: 20 } })], 'throughput and latency disagree'],
  [[row(4), row(8, { date: '2027-01-01' })], 'in the future'],
])('refuses a bad feed (%#), and writes nothing', async (reply, fault) => {
  await expect(refresh(reply)).rejects.toThrow(fault);
  expect(stored()).toEqual([]);
});
