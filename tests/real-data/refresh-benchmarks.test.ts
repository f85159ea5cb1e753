import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { MODELS, SOURCES } from '@/lib';
import { refreshBenchmarks } from '@/scripts/benchmarks/refresh';
import { MODEL_IDS } from '@/scripts/benchmarks/rows';

let folder = '';
const pathOf = (name) => join(folder, `${name}.json`);
const stored = (source = 'inferencex-2026-05') => JSON.parse(readFileSync(pathOf(source), 'utf8'));

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'benchmarks-'));
  for (const { id } of SOURCES) writeFileSync(pathOf(id), '[]');
  writeFileSync(pathOf('agents'), '[]');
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
  return refreshBenchmarks({
    feeds: [pathOf('feed')],
    folder,
    agentRunsFile: pathOf('agents'),
    today: '2026-12-01',
    dryRun,
  });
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
  [[row(4), row(8, { metrics: null })], 'missing or unreadable fields'],
  [[row(4, { metrics: { ...row(4).metrics, mean_tpot: 20 } })], 'throughput and latency disagree'],
  [[row(4), row(8, { date: '2027-01-01' })], 'in the future'],
])('refuses a bad feed (%#), and writes nothing', async (reply, fault) => {
  await expect(refresh(reply)).rejects.toThrow(fault);
  expect(stored()).toEqual([]);
});

it('maps the models of the feed to those of the catalogue', () => {
  expect(MODELS.map(({ id }) => id)).toEqual(expect.arrayContaining([...MODEL_IDS.values()]));
});

it('goes on past an empty reply', async () => {
  writeFileSync(pathOf('empty'), '[]');
  writeFileSync(pathOf('feed'), JSON.stringify([row(4, { model: 'minimaxm3', spec_method: 'mtp' })]));
  const report = await refreshBenchmarks({ feeds: [pathOf('empty'), pathOf('feed')], folder, today: '2026-12-01' });
  expect(report).toContain(`No usable row in ${pathOf('empty')}.`);
  expect(stored()).toMatchObject([{ model: 'minimax-m3', speculative: 'eagle3' }]);
});

it('keeps the KV precision and draft length of a set-up that is run again', async () => {
  await refresh([row(4, { spec_method: 'mtp' })]);
  writeFileSync(
    pathOf('inferencex-2026-05'),
    JSON.stringify([{ ...stored()[0], kvPrecision: 'bf16', draftTokens: 2 }]),
  );
  await refresh([row(4, { spec_method: 'mtp', date: '2026-07-01' }, 60)]);
  expect(stored()).toMatchObject([{ date: '2026-07-01', kvPrecision: 'bf16', draftTokens: 2 }]);
});

it("labels DeepSeek-V4-Pro's runs by their checkpoint", async () => {
  await refresh([
    row(4, { model: 'dsv4', hardware: 'h200' }),
    row(4, { model: 'dsv4', hardware: 'mi355x', framework: 'sglang' }),
  ]);
  expect(stored().map(({ precision }) => precision)).toEqual(['fp4', 'fp8']);
});

it.each([
  ['forced draft acceptance', { model: 'dsv4', framework: 'dynamo-vllm', spec_method: 'mtp', date: '2026-08-01' }],
  ['pipeline or context parallelism', { metrics: { ...row(4).metrics, pp: 2 } }],
  ['no fixed request shape', { isl: null, osl: null, metrics: {} }],
])('makes no curve of a run with %s', async (reason, more) => {
  expect(await refresh([row(4, more)])).toContain(`Left out 1 row: ${reason}.`);
  expect(stored()).toEqual([]);
});

describe('agent runs', () => {
  /** Made-up figures: each session takes 4,000 tokens/s in all, of which 30 are output. */
  const agentRow = (conc, more = {}, metrics = {}, gpus = 4) =>
    row(conc, {
      benchmark_type: 'agentic_traces',
      isl: null,
      osl: null,
      prefill_tp: 4,
      prefill_dp_attention: false,
      offload_mode: 'off',
      metrics: {
        output_tput_tps: 30 * conc,
        total_tput_tps: 4000 * conc,
        tput_per_gpu: (4000 * conc) / gpus,
        ...metrics,
      },
      ...more,
    });

  it('are stored apart from the curves, once, with their acceptance marked as forced', async () => {
    const metrics = { server_gpu_cache_hit_rate: 0.9, median_ttft: 1.5, median_intvty: 70, allocated_cpu_dram_gb: 900 };
    const feed = [16, 8].map((conc) => agentRow(conc, { spec_method: 'mtp', offload_mode: 'on' }, metrics));
    expect(await refresh(feed)).toContain('Of 2 agent runs: 2 new.');
    const first = { sessions: 8, outputTokPerS: 240, hitRate: 0.9, ttftMs: { p50: 1500 }, userTokPerS: { p50: 70 } };
    const conditions = { model: 'glm-5', gpus: 4, isAcceptanceForced: true, hasOffload: true, offloadGb: 900 };
    expect([stored(), stored('agents')]).toMatchObject([[], [{ ...conditions, points: [first, { sessions: 16 }] }]]);
    expect(await refresh(feed)).toContain('Of 2 agent runs: 0 new.');
  });

  it('have their layout in numbers', async () => {
    const split = { disagg: true, framework: 'dynamo-vllm', decode_tp: 8, decode_dp_attention: true };
    await refresh([agentRow(8, {}, { pp: 2, dcp_size: 4 }, 8), agentRow(64, split, {}, 16)]);
    expect(stored('agents')).toMatchObject([
      { gpus: 8, servers: { count: 1, gpus: 8, pipelineStages: 2, contextRanks: 4 } },
      { gpus: 16, servers: { count: 1, attentionRanks: 8 }, prefillServers: { count: 2, gpus: 4, attentionRanks: 1 } },
    ]);
    expect(stored('agents')[0]).not.toHaveProperty('isAcceptanceForced');
  });

  it("replace an older run and a second-hand quote, and leave another source's", async () => {
    await refresh([agentRow(8), agentRow(16)]);
    const [run] = stored('agents');
    const quote = { ...run, isSecondHand: true, source: 'a book', date: '2026-09-01', points: [{ sessions: 32 }] };
    writeFileSync(pathOf('agents'), JSON.stringify([{ ...run, source: 'a lab' }, run, quote]));
    await refresh([agentRow(8, { date: '2026-07-01' }), agentRow(32, { date: '2026-07-01' })]);
    const summary = stored('agents').map(({ source, date, points }) => [
      source.slice(0, 5),
      date,
      points.map((point) => point.sessions),
    ]);
    expect(summary).toEqual([
      ['a lab', '2026-06-01', [8, 16]],
      ['SemiA', '2026-07-01', [8, 32]],
      ['SemiA', '2026-06-01', [16]],
    ]);
  });

  it('do not end a refresh where they cannot be read', async () => {
    const report = await refresh([row(4), agentRow(8, { metrics: {} }), agentRow(16, {}, {}, 6)]);
    expect(report).toMatch(/1 row: missing or unreadable fields.*1 row: its GPUs do not add up/s);
    expect([stored().length, stored('agents')]).toEqual([1, []]);
  });
});
