import { describe, expect, test } from 'vitest';
import { groupRuns } from '@/lib/import/results/group-runs';
import { readResults } from '@/lib/import/results/read-results';
import { draftCurve } from '@/lib/import/results/to-curve';

const ANSWERS = { model: 'qwen3-8b', engine: 'vllm', gpu: 'h200', gpus: 1, precision: 'bf16' };
const curvesOf = (files: Record<string, string>) =>
  groupRuns(
    Object.entries(files).flatMap(([file, text]) => readResults(text).runs.map((run) => ({ ...run, file }))),
  ).map((sweep) => draftCurve(sweep, ANSWERS).curve);

describe('vllm bench sweep', () => {
  // The first repeat of each load is cold.
  const runsOf = (settings, tokPerS) =>
    [8, 32].flatMap((load) =>
      [0.5, 1, 1.02].map((warmth, run_number) => ({
        max_concurrency: load,
        request_rate: 'inf',
        completed: 100,
        total_input_tokens: 100_000,
        total_output_tokens: 20_000,
        output_throughput: load * tokPerS * warmth,
        median_ttft_ms: 90 / warmth,
        run_number,
        ...settings,
        seed: load,
      })),
    );
  const RUNS = [...runsOf({ tensor_parallel_size: 1 }, 40), ...runsOf({ tensor_parallel_size: 2 }, 60.5)];
  const csv = [Object.keys(RUNS[0]), ...RUNS.map(Object.values)].join('\n');
  const curve = (gpus, tokPerS) => ({
    gpus,
    label: `vllm bench serve, tensor_parallel_size=${gpus}`,
    points: [8, 32].map((concurrency) => ({ concurrency, outputTokPerS: concurrency * tokPerS, ttftMs: { p50: 90 } })),
  });
  const eachRun = Object.fromEntries(
    RUNS.toReversed().map((run, i) => [`${'abcdefghijkl'[i]}/run.json`, JSON.stringify(run)]),
  );

  test.each([
    ['its CSV', { 'summary.csv': csv }],
    ['its CSV with decimal commas', { 'summary.csv': csv.replaceAll(',', ';').replaceAll('.', ',') }],
    [
      'its CSV with the columns reversed',
      { 'summary.csv': csv.replace(/.+/g, (row) => row.split(',').reverse().join()) },
    ],
    ['a file for each run', eachRun],
    ['those files and their summary', { ...eachRun, 'summary.json': JSON.stringify(RUNS, null, 4) }],
  ])('gives a curve of medians for each server, from %s', (_, files) => {
    expect(curvesOf(files).toSorted((a, b) => a.gpus - b.gpus)).toMatchObject([curve(1, 40), curve(2, 60.5)]);
  });

  test('keeps servers apart by a setting in words, and keeps the words out of the curve', () => {
    const runs = [...runsOf({ download_dir: '/home/me/a' }, 40), ...runsOf({ download_dir: '/home/me/b' }, 50)];
    expect(curvesOf({ 'summary.json': JSON.stringify(runs) }).map(({ label }) => label)).toEqual(
      Array(2).fill('vllm bench serve'),
    );
  });
});

describe('inference-perf', () => {
  const report = (load_summary, prompts: object = { prompt_len: { mean: 900 } }) =>
    JSON.stringify({
      load_summary,
      successes: {
        count: 300,
        latency: { request_latency: { mean: 4 }, time_to_first_token: { mean: 0.25, median: 0.2, p99: 0.75 } },
        throughput: { output_tokens_per_sec: 1000 },
        output_len: { mean: 200 },
        ...prompts,
      },
      failures: { count: 3 },
    });

  test('gives the load of a stage at a fixed rate', () => {
    expect(curvesOf({ stage: report({ requested_rate: 5 }) })).toMatchObject([
      {
        inputTokens: 900,
        outputTokens: 200,
        points: [{ concurrency: 20, outputTokPerS: 1000, ttftMs: { p50: 200, p99: 750 } }],
      },
    ]);
  });

  test('makes one curve of stages at a fixed concurrency, with their cache hits', () => {
    const stage = (concurrency, cached) =>
      report({ requested_rate: 300, concurrency }, { prompt_tokens: { mean: 900, total: 270_000, cached } });
    expect(curvesOf({ stage_0: stage(20, 132_300), stage_1: stage(24, 137_700) })).toMatchObject([
      { sharedPrefixShare: 0.5, points: [{ concurrency: 20 }, { concurrency: 24 }] },
    ]);
  });

  test('refuses the summary of all stages', () => {
    expect(() => readResults(report({ count: 303 }))).toThrow('averages all the stages');
  });
});
