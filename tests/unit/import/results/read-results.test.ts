import { describe, expect, test } from 'vitest';
import { readResults } from '@/lib/import/results/read-results';
import { fixture, ONE_RUN_FIXTURES } from '../support';

const runOf = (text) => readResults(text).runs[0];
const edited = (name, changes) =>
  JSON.stringify({ ...JSON.parse(fixture(name).replace(/: (NaN|Infinity)/g, ': null')), ...changes });

describe.each(Object.entries(ONE_RUN_FIXTURES))('%s', (name, expected) => {
  const text = fixture(name);

  test('gives output throughput, and times in milliseconds', () => {
    const shared = { inputTokens: 1000, outputTokens: 500, outputTokPerS: 400, ttftP50Ms: 200, ttftP99Ms: 350 };
    expect(readResults(text)).toMatchObject({ runs: [{ ...shared, ...expected, excluded: null }], skipped: [] });
  });

  test('reads the same with CRLF, colour codes, a title and blank lines', () => {
    const saved = `Results for Monday\n\n${text}`.replace(/^.+$/gm, '\x1b[32m$&\x1b[0m\n').replaceAll('\n', '\r\n');
    expect(readResults(saved)).toEqual(readResults(text));
  });

  if (name.includes('console')) {
    test.each(['# ', '    ', '2026-03-12T09:30:00Z ', '[03/12 09:30:00] INFO ', 'bench-1  | '])(
      'reads the same behind "%s"',
      (prefix) => {
        expect(readResults(text.replace(/^/gm, prefix))).toEqual(readResults(text));
      },
    );

    test('gives a run for each block', () => expect(readResults(text + text).runs).toEqual([runOf(text), runOf(text)]));
  }
});

test("never takes the client's backend for the engine", () => {
  for (const name of ['vllm.json', 'sglang.jsonl', 'sglang-console.txt'])
    expect(runOf(fixture(name)).server.engine).toBeNull();
});

test('reads the set-up that trtllm-bench states', () => {
  expect(runOf(fixture('trtllm.json')).server).toMatchObject({ engine: 'trtllm', gpus: 2, precision: 'fp8' });
  expect(runOf(fixture('trtllm-console.txt')).server).toMatchObject({
    engine: 'trtllm-compiled',
    gpus: 4,
    precision: 'bf16',
  });
});

test("reads an SGLang server's arguments and leaves its key behind", () => {
  const server_info = {
    tp_size: 8,
    dp_size: 8,
    enable_dp_attention: true,
    api_key: 'sk-secret',
    speculative_algorithm: 'EAGLE',
  };
  const run = runOf(edited('sglang.jsonl', { server_info }));
  expect(run.server).toMatchObject({ engine: 'sglang', gpus: 8, speculative: true });
  expect(JSON.stringify(run)).not.toContain('sk-secret');
});

test('marks a run with many failures, stated or implied', () => {
  expect(runOf(edited('vllm.json', { failed: 20 })).excluded).toBe('20% of its requests failed');
  expect(runOf(edited('vllm.json', { failed: undefined, num_prompts: 160 })).excluded).toBe(
    '50% of its requests failed',
  );
  expect(runOf(`Namespace(backend='vllm', num_prompts=160)\n${fixture('vllm-console.txt')}`).excluded).toContain('50%');
  expect(runOf(`100%|██| 100/100 [01:40<00:00]\n${fixture('sglang-console.txt')}`).excluded).toContain('20%');
  expect(runOf(`100%|██| 100/100 [00:01<00:00]\nLoaded\n${fixture('sglang-console.txt')}`).excluded).toBeNull();
  expect(runOf(edited('vllm.json', { failed: 4 })).excluded).toBeNull();
});

test("counts the errors in AIPerf's console summary against the run below them", () => {
  const errors =
    '┃ Code ┃ Type ┃ Message ┃ Count ┃\n│ 503 │ Busy │ a | b │ 1,200 │\n│ │ │ wrapped 7 │ │\n│ N/A │ N/A │ timeout │ 20 │\n';
  const table = fixture('aiperf-console.txt').replace('└', '│ Request Count (requests) │ 80.00 │ N/A │ N/A │\n└');
  expect(readResults(table + errors + table + table).runs).toMatchObject([
    { failed: null, excluded: null },
    { failed: 1220, excluded: '94% of its requests failed' },
    { failed: null, excluded: null },
  ]);
});

test("tells failures from GuideLLM's token totals, and takes no skewed median for a mean", () => {
  const text = fixture('guidellm-0.4-console.txt');
  expect(runOf(text.replace('| 0.0 | 0.0 |', '| 0.0 | 20000.0 |')).excluded).toBe('20% of its requests failed');
  expect(runOf(text.replace('1009.0', '4000.0'))).toMatchObject({ inputTokens: null, outputTokens: 500 });
});

test("reads GuideLLM's margins of error, counts and shared titles", () => {
  const text = `ℹ Run Summary Info
| Benchmark    | Requests    || Output Tokens |
| Strategy     | Comp | Err   | Comp          |
|              | Tot  | Tot   | Tot           |
| constant@2.5 | 20   | 1     | 6000.0        |
ℹ Request Latency Statistics (Completed Requests)
| Benchmark    | TTFT                      |||
| Strategy     | ms                        |||
|              | Mean         | Mdn | p95    |
| constant@2.5 | 210.5 ± 12.0 | 200 | 300.0* |
ℹ Server Throughput Statistics (All Requests)
| Benchmark    | Requests    | Input Tokens | Output Tokens |
| Strategy     | Concurrency | Per Sec      | Per Sec       |
|              | Mean                                     |||
| constant@2.5 | 7.9         | 800.0        | 400.0         |`;
  const load = { concurrency: null, requestRate: 2.5, meanConcurrency: 7.9, failed: 1 };
  expect(runOf(text)).toMatchObject({
    ...load,
    outputTokens: 300,
    outputTokPerS: 400,
    ttftMeanMs: 210.5,
    ttftP95Ms: 300,
  });
});

test("reads trtllm-bench's figures without their banner", () => {
  const text =
    'Request Throughput (req/sec): 0.8\nTotal Output Throughput (tokens/sec): 400\nAverage request latency (ms): 10000\n';
  const run = { outputTokPerS: 400, meanConcurrency: 8, server: { engine: null } };
  expect(readResults(text + text).runs).toMatchObject([run, run]);
});

test('marks a throughput that the tokens and the duration contradict', () => {
  expect(runOf(edited('vllm.json', { output_throughput: 1200 })).excluded).toContain('give 400');
});

test('takes a latency of 0 for unknown', () =>
  expect(runOf(edited('vllm.json', { median_ttft_ms: 0 })).ttftP50Ms).toBeNull());

test("does not give one run the next run's cap", () => {
  const uncapped = fixture('vllm-console.txt').replace('concurrency: 8', 'concurrency: None').replace(/=+\n$/, '');
  expect(runOf(uncapped + fixture('vllm-console.txt')).concurrency).toBeNull();
});

test('reads the throughput under the GenAI-Perf table of 2024', () => {
  const text =
    '┃ Statistic ┃ avg ┃\n│ Time to first token (ns) │ 210,000,000 │\n│ Num output token │ 500 │\n└──┘\nOutput token throughput (per sec): 400.00\n';
  expect(runOf(text)).toMatchObject({ ttftMeanMs: 210, outputTokens: 500, outputTokPerS: 400 });
});

test('keeps the runs around one that is cut off or failed, and names its line', () => {
  const good = fixture('vllm.json');
  const { runs, skipped } = readResults(
    `${good}${good.slice(0, 90)}\n${edited('vllm.json', { completed: 0 })}\n${good}`,
  );
  expect(runs).toHaveLength(2);
  expect(skipped).toEqual([
    { line: 2, reason: expect.stringContaining('cut off') },
    { line: 3, reason: 'none of its requests succeeded' },
  ]);
});

test.each([
  ['an offline benchmark', '{"total_num_tokens": 9, "tokens_per_second": 3}', /counts input too/],
  ['a placeholder', fixture('sglang-console.txt').replace('400.00', '4xx'), /Line 1: .*no output token throughput/],
  ['a newer probe file', edited('probe.json', { version: 2 }), /version 2.*Update/],
  ['a wrapped table', fixture('guidellm-0.3-console.txt').replace(/^.{80}/gm, '$&\n'), /wrapped or cut short/],
  ['a workbook', 'PK\x03\x04', /workbook/],
  ['prose', 'Nothing here.', /found no benchmark results/],
  ['deep nesting', '{"a":'.repeat(65), /limit of 64 levels/],
  ['too many runs', fixture('vllm.json').repeat(5001), /limit of 5,000 runs/],
])('refuses %s', (_, text, message) => expect(() => readResults(text)).toThrow(message));

describe('a paste of several formats', () => {
  const summaries = Object.keys(ONE_RUN_FIXTURES).filter((name) => name.includes('console'));
  const faster = edited('vllm.json', { output_throughput: 800, duration: 50, max_concurrency: 32 });
  const ratesOf = ({ runs }) => runs.map(({ outputTokPerS }) => outputTokPerS);

  test.each(summaries)('keeps the run of %s beside another in JSON, in order', (name) => {
    expect(ratesOf(readResults(`${fixture(name)}\n${faster}`))).toEqual([400, 800]);
    expect(ratesOf(readResults(`${faster}\n${fixture(name)}`))).toEqual([800, 400]);
  });

  test.each(['vllm', 'trtllm', 'aiperf', 'llmperf'])('gives a run that %s printed both ways once', (tool) => {
    const json = fixture(`${tool}.json`);
    expect(readResults(`${fixture(`${tool}-console.txt`)}\n${json}`)).toEqual(readResults(json));
  });

  test.each([{ max_concurrency: 16 }, { max_concurrency: null, median_ttft_ms: 900 }])(
    'tells two runs apart on a flat curve: %o',
    (changes) => {
      const saturated = edited('vllm.json', changes);
      expect(ratesOf(readResults(fixture('vllm-console.txt') + saturated))).toEqual([400, 400]);
    },
  );

  test("does not read a model's reply as a summary", () => {
    const quoting = edited('vllm.json', { generated_texts: ['Successful requests: 9 Output token throughput: 77'] });
    expect(readResults(quoting)).toEqual(readResults(fixture('vllm.json')));
  });

  test.each([
    ['table.csv', 'vllm.json'],
    ['table.csv', 'vllm-console.txt'],
    ['guidellm-0.3.csv', 'guidellm-0.3-console.txt'],
    ['guidellm-0.4.csv', 'guidellm.json'],
    ['aiperf.csv', 'aiperf-console.txt'],
  ])('names the line of %s after %s', (table, first) => {
    const line = fixture(first).split('\n').length;
    const results = readResults(fixture(first) + fixture(table));
    expect(ratesOf(results)).toEqual([400]);
    expect(results.skipped[0]).toEqual({ line, reason: expect.stringContaining('Add it on its own') });
  });

  test('names a result in JSON that was cut off after a summary', () => {
    const { skipped } = readResults(fixture('vllm-console.txt') + faster.slice(0, -1));
    expect(skipped).toMatchObject([{ reason: expect.stringContaining('cut off') }]);
  });
});

test("takes no figure of LLMPerf's from the metric below", () => {
  const text = fixture('llmperf-console.txt').replace(/(ttft_s\n[\s\S]*?) *p99 = .*\n/, '$1');
  expect(runOf(`${text}\nother_metric_s\n    p99 = 12`)).toMatchObject({ ttftP50Ms: 200, ttftP99Ms: null });
});
