import { expect, test } from 'vitest';
import { readResults } from '@/lib/import/results/read-results';

const ratesOf = (text, asked?) => readResults(text, asked).runs.map((run) => Math.round(run.outputTokPerS));

// One server throughout: requests of 1,000 tokens in and 200 out take 4, 5 and 10 s at 1, 8 and 32 users.
const COLUMNS = {
  users: [1, 8, 32],
  input: [1000, 1000, 1000],
  output: [200, 200, 200],
  server: [50, 320, 640],
  total: [300, 1920, 3840],
  requestsPerS: [0.25, 1.6, 3.2],
  latencyS: [4, 5, 10],
  ttftMs: [200, 1000, 3600],
  tpotMs: [19, 20, 32],
  user: [52.6, 50, 31.25],
  decode: [52.6, 400, 1000],
  prefill: [5000, 8000, 8889],
  requests: [10, 40, 160],
  durationS: [40, 25, 50],
  allInput: [10_000, 40_000, 160_000],
  allOutput: [2000, 8000, 32_000],
};

const tableOf = (titles: Record<string, string>) =>
  [Object.values(titles), ...[0, 1, 2].map((row) => Object.keys(titles).map((name) => COLUMNS[name][row]))].join('\n');

test.each<Record<string, string>>([
  { users: 'Streams', user: 'Gen tok/s', server: 'Overall tok/s' },
  { users: 'C', user: 'Output tok/s', server: 'Total tok/s' },
  { users: 'Parallel', server: 'tok/s', user: 'Decode t/s' },
  { users: 'Users', user: 'tok/s per stream', server: 'Combined tok/s' },
  { users: 'Users', total: 'Total tok/s', server: 'Output tok/s', user: 'Decode tok/s' },
  { users: 'Users', output: 'OSL', requestsPerS: 'RPS', total: 'Aggregate tok/s', server: 'tok/s' },
  { users: 'Users', input: 'ISL', output: 'OSL', requestsPerS: 'req/s', total: 'Throughput (tok/s)' },
  { users: 'bs', input: 'input_len', output: 'output_len', latencyS: 'latency', total: 'tokens/s' },
  { users: 'Users', input: 'In', output: 'Out', requests: 'Prompts', durationS: 'Elapsed (s)', total: 'Output tok/s' },
  { users: 'Users', output: 'OSL', tpotMs: 'Mean TPOT (ms)', requestsPerS: 'QPS', decode: 'Decode throughput' },
  { users: 'Users', output: 'OSL', user: 'Tput user', requestsPerS: 'Request throughput', decode: 'Output TPS' },
  { users: 'Users', output: 'OSL', ttftMs: 'TTFT (ms)', latencyS: 'E2E (s)', decode: 'Output tok/s' },
  { users: 'Users', output: 'OSL', latencyS: 'Mean latency (s)', tpotMs: 'ITL (ms)', user: 'Output tok/s' },
  { users: 'Users', output: 'OSL', requestsPerS: 'RPS', total: 'tok/s' },
  { users: 'Batch', input: 'ISL', output: 'OSL', latencyS: 'Latency', prefill: 'Input tok/s', decode: 'Output tok/s' },
])("finds the server's output rate in %j", (titles) => {
  expect(ratesOf(tableOf(titles))).toEqual(COLUMNS.server.map((rate) => expect.closeTo(rate, -1)));
});

test('finds a decode rate that is only a few percent too high', () => {
  const text = 'Batch,OSL,Latency (s),ITL (ms),Output tok/s\n1,1000,10.1,10,100\n16,1000,16.8,16,1000';
  expect(ratesOf(text)).toEqual([99, 952]);
});

test('says what a column was, and how the rate was worked out', () => {
  const titles = {
    users: 'batch size',
    output: 'OSL',
    latencyS: 'latency (s)',
    decode: 'output throughput',
    tpotMs: 'ITL (ms)',
  };
  const { runs, columns } = readResults(tableOf(titles));
  expect(runs[2].outputTokPerS).toBe(640);
  expect(runs[2].warnings).toEqual([expect.stringMatching(/over the latency.*leaves out the prefill/)]);
  expect(columns).toContainEqual({ title: 'output throughput', role: 'ignored' });
});

test.each<[Record<string, string>, RegExp]>([
  [{ users: 'Users', user: 'Decode tok/s' }, /one user's speed/],
  [{ users: 'Users', tpotMs: 'TPOT (ms)', user: 'Output tok/s' }, /one user's speed/],
  [{ users: 'Users', latencyS: 'Latency (s)', tpotMs: 'ITL (ms)', decode: 'Output tok/s' }, /decode phase alone/],
  [{ users: 'Users', output: 'OSL', tpotMs: 'TPOT (ms)', decode: 'Decode tok/s' }, /decode phase alone/],
  [{ users: 'Users', input: 'ISL', output: 'OSL', total: 'Total tok/s' }, /no column is clearly the output/],
  [
    { users: 'Batch', input: 'ISL', latencyS: 'Latency', prefill: 'Input tok/s', decode: 'Output tok/s' },
    /decode phase/,
  ],
])('asks about %j', (titles, question) => expect(() => readResults(tableOf(titles))).toThrow(question));

test("takes the user's word", () => {
  const text = tableOf({ users: 'Load', input: 'ISL', output: 'OSL', total: 'Total tok/s' });
  expect(ratesOf(text, { load: 'concurrency', 'Total tok/s': 'totalTokPerS' })).toEqual(COLUMNS.server);
  expect(ratesOf(text, { load: 'concurrency', 'Total tok/s': 'outputTokPerS' })).toEqual(COLUMNS.total);
});

test("works the server's rate out of one user's speed, once the user has said that it is one", () => {
  const text = tableOf({ users: 'Users', output: 'OSL', ttftMs: 'TTFT (ms)', user: 'Output tok/s' });
  expect(() => readResults(text)).toThrow("probably one user's speed");
  expect(ratesOf(text, { 'Output tok/s': 'userTokPerS' })).toEqual(COLUMNS.server);
  expect(ratesOf(text, { 'Output tok/s': 'outputTokPerS' })).toEqual([53, 50, 31]);
});

test('points out a row that contradicts itself', () => {
  const text = tableOf({ users: 'Users', output: 'OSL', requestsPerS: 'RPS', server: 'Output tok/s' });
  const { runs } = readResults(text.replace('320', '3200'));
  expect(runs.map((run) => run.warnings)).toEqual([[], [expect.stringContaining('states 3,200 tok/s')], []]);
});

test.each<Record<string, string>>([
  { requests: 'num_prompts', allInput: 'total_input_tokens', allOutput: 'total_output_tokens' },
  { requests: 'Requests', allInput: 'Prompt tokens', allOutput: 'Completion tokens' },
  { requests: 'OK', durationS: 'Wall (s)', allInput: 'In tok', allOutput: 'Out tok' },
  { requests: 'Requests', durationS: 'Duration', input: 'Prompt tokens', allOutput: 'Generated tokens' },
  { requests: 'Requests', durationS: 'Duration', input: 'Input tokens', output: 'Output tokens' },
])("finds one request's lengths in %j", (titles) => {
  const { runs } = readResults(tableOf({ users: 'Users', server: 'Output tok/s', ...titles }));
  expect(runs).toMatchObject(Array(3).fill({ inputTokens: 1000, outputTokens: 200, warnings: [] }));
});

test('tells sums by the duration where every run has as many requests', () => {
  const header = 'Users,Requests,Input tokens,Output tokens,Duration (s),Output tok/s';
  const { runs } = readResults(`${header}\n1,50,50000,10000,200,50\n8,50,50000,10000,31.25,320`);
  expect(runs).toMatchObject(Array(2).fill({ inputTokens: 1000, outputTokens: 200 }));
});

test.each(['c=8', 'C8', 'x8', '×8', '8x', 'conc 8', 'n = 8', '`8`', '**c=8**', '_8_', '8 streams'])(
  'reads a concurrency of %s',
  (cell) => expect(readResults(`|Users|Output tok/s|\n|-|-|\n|${cell}|**\`320\`** tok/s|`).runs[0].concurrency).toBe(8),
);

test('splits cells that hold two statistics', () => {
  const [run] = readResults('Users,Output tok/s,TTFT p50/p99\n8,320,0.2 / 1.5 s').runs;
  expect(run).toMatchObject({ ttftP50Ms: 200, ttftP99Ms: 1500, warnings: [] });
});

test('leaves out a run that lost requests and reports no failures', () => {
  const [run] = readResults('Users,Sent,Succeeded,Errors,Output tok/s\n8,200,150,0,320').runs;
  expect(run.excluded).toBe('25% of its requests never completed');
});

const summaryOf = (users, tokPerS) => ({
  'Test Duration (s)': 8000 / tokPerS,
  Concurrency: users,
  'Total / Success / Failed': '41 / 40 / 1',
  'Req Throughput (req/s)': tokPerS / 200,
  'Average time to first token (s)': 0.21,
  'Avg Input Tokens': 1000,
  'Avg Output Tokens': 200,
  'Output Throughput (tok/s)': tokPerS,
  'Total Throughput (tok/s)': 6 * tokPerS,
});
const SUMMARISED = { inputTokens: 1000, outputTokens: 200, ttftMeanMs: 210, completed: 40, failed: 1 };

test.each([
  '│ Percentiles │ TTFT (ms) │ Output (tok/s) │\n│ 50% │ 190 │ 41 │\n│ 99% │ 480 │ 44 │',
  '│ Metric │ 50% │ 99% │\n│ TTFT (ms) │ 190 │ 480 │\n│ Output (tok/s) │ 41 │ 44 │',
])('reads printed summaries and their percentiles (%#)', (percentiles) => {
  const printed = (summary) =>
    `Benchmarking summary:\n${Object.entries(summary)
      .map(([name, value]) => `│ ${name} │ ${value} │\n`)
      .join('')}${percentiles}\n`;
  const figures = { ...SUMMARISED, tool: 'EvalScope', ttftP50Ms: 190, ttftP99Ms: 480 };
  expect(readResults(printed(summaryOf(8, 320)) + printed(summaryOf(32, 640))).runs).toMatchObject([
    { ...figures, concurrency: 8, outputTokPerS: 320 },
    { ...figures, concurrency: 32, outputTokPerS: 640 },
  ]);
});

test('reads a saved summary', () => {
  expect(readResults(JSON.stringify(summaryOf(8, 320), null, 2)).runs).toMatchObject([SUMMARISED]);
});

test('asks about large counts that nothing shows to be sums', () => {
  const text = 'Users,Completed,Input tokens,Output tokens,Output tok/s\n4,200,204800,25600,310';
  expect(() => readResults(text)).toThrow("one request's tokens or the whole run's");
  const { runs } = readResults(text, { 'Input tokens': 'allInputTokens', 'Output tokens': 'allOutputTokens' });
  expect(runs[0]).toMatchObject({ inputTokens: 1024, outputTokens: 128 });
});

test('reads a load with a word after it, thousands of requests, and replies that never came', () => {
  const { runs } = readResults(
    'In flight|Sent|Received|Output tok/s\n16×|1,200|1,200|900\n32 concurrent|2,400|2,000|950',
  );
  expect(runs).toMatchObject([
    { concurrency: 16, completed: 1200, excluded: null },
    { concurrency: 32, excluded: expect.stringContaining('of its requests') },
  ]);
});
