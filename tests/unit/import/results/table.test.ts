import { expect, test } from 'vitest';
import { groupRuns } from '@/lib/import/results/group-runs';
import { readResults } from '@/lib/import/results/read-results';

test.each([
  ['commas', 'Concurrency,Output tok/s,TTFT p50 (ms)\n64,"1,850.5",1250'],
  ['semicolons and decimal commas', 'Sweep; March\n\nCONCURRENCY;OUTPUT TOK/S;TTFT P50 [S]\n64;1.850,5;1,25\n;;'],
  ['tabs and units in cells', 'Users\tOutput throughput\tMedian TTFT\n64\t1 850.5 tok/s\t1.25 s'],
  ['a row of units', 'Concurrency,Output throughput,TTFT p50\n,tok/s,s\n64,1850.5,1.25\nTotal,1850.5,1.25'],
  [
    'Markdown',
    '| Concurrency | Total tok/s | Output tok/s | TTFT p50 ms |\n|--:|--:|--:|--:|\n| 64 | 9000 | 1,850.5 | 1,250 |',
  ],
  ['aligned columns', 'Concurrency   Output tok/s   TTFT p50 (ms)\n         64         1850.5            1250'],
  ['a batch size too', 'Batch size,Concurrency,Output tok/s,TTFT p50 ms\n256,64,1850.5,1250'],
  ['bold and margins', '|**Concurrency**|**Output tok/s**|TTFT p50 ms|\n|-|-|-|\n|64|**1850.5**|1250 ± 40|'],
  ['drawn lines', '┃ Conc. ┃ Gen. toks/s ┃ P50 TTFT(s) ┃ OK ┃\n┡━━╇━━┩\n│ 64 │ 1850.5 │ 1.25 │ yes │\n└──┴──┘'],
  ['our own field names', 'concurrency,outputTokPerS,ttftP50Ms\n64,1850.5,1250'],
])('reads a table with %s', (_, text) => {
  const runs = [{ concurrency: 64, outputTokPerS: 1850.5, ttftP50Ms: 1250, warnings: [] }];
  expect(readResults(text)).toMatchObject({ runs, skipped: [] });
});

test.each([
  ['Concurrency,Total tok/s\n8,9000', /no column is clearly the output/],
  ['Concurrency,Output tok/s per GPU\n8,900', /no column is clearly the output/],
  ['Concurrency,Throughput (req/s)\n8,9', /no column is clearly the output/],
  ['Concurrency,Throughput\n8,9 req/s', /unexpected unit/],
  ['Concurrency,vLLM tok/s,SGLang tok/s\n8,900,950', /could each be the throughput/],
  ['Concurrency;Output tok/s\n8;1.850', /Line 2: .*"1.850" could be 1850 or 1.85/],
  ['Concurrency,Output tok/s\n8,1,850', /Line 2: it has 3 cells/],
  ['Concurrency,Output tok/s,TTFT\n8,900,1.2', /"TTFT" could be in s or ms/],
])('refuses %j', (text, message) => expect(() => readResults(text)).toThrow(message));

test.each(['(k tok/s)', '(x1000)', '(TPM)', '(tok/h)', '(tok/s/chip)', '(tok/s/$)', 'per client', '(chars/s)', 'p99'])(
  'refuses an output throughput %s',
  (unit) => expect(() => readResults(`Concurrency,Output throughput ${unit}\n8,900`)).toThrow('no column is clearly'),
);

const sweepsOf = (text) => groupRuns(readResults(text).runs.map((run) => ({ ...run, file: 'a.csv' })));

test('reads each table of a sheet by its own header, as a sweep of its own', () => {
  const first = 'Concurrency,Output tok/s,Total tok/s,TTFT p50 (ms)\n1,100,300,30';
  const second = 'Concurrency,Total tok/s,Output tok/s,TTFT p50 (s)\n8,2700,900,0.2';
  expect(sweepsOf(`${first}\n\n${second}`)).toMatchObject([
    [{ outputTokPerS: 100, ttftP50Ms: 30 }],
    [{ outputTokPerS: 900, ttftP50Ms: 200 }],
  ]);
});

test('gives a merged cell to each of its rows, and keeps tensor-parallel sizes apart', () => {
  const text = 'Engine,TP,ISL/OSL,Users,Output tok/s\nvLLM,2,1k/256,1,100\n,,,8,700\nSGLang,,,4,410\n,4,,16,900';
  const run = (engine) => ({ inputTokens: 1000, outputTokens: 256, server: { engine } });
  expect(sweepsOf(text)).toMatchObject([[run('vllm'), run('vllm')], [run('sglang')], [run('sglang')]]);
});

test.each([
  ['Error rate', '40%', '2%'],
  ['Errors (%)', '40', '0.5'],
  ['Success rate', '0.6', '0.995'],
  ['Success rate', '60', '99.5'],
  ['Error rate', '40', '0.8'],
  ['Success', '60%', '100%'],
  ['Errors', '40/100', '1 / 100'],
  ['OK/Total', '60/100', '99/100'],
  ['Requests', '60 of 100', '100 of 100'],
  ['Sent,OK/Err', '100,60/40', '100,99/1'],
  ['Requests,Failed', '100,40 (40%)', '100,1 (1%)'],
  ['Requests,Failed', '100,40', '100,1'],
  ['num_prompts,completed', '100,60', '100,99'],
])('sees failures under %s', (header, many, few) => {
  const { runs } = readResults(`Concurrency,Output tok/s,${header}\n8,900,${many}\n4,500,${few}`);
  expect(runs.map((run) => run.excluded)).toEqual(['40% of its requests failed', null]);
});

test('takes lengths from totals, and no TTFT from a target', () => {
  const header = 'Concurrency,Output tok/s,Completed,Total input tokens,Total generated tokens,TTFT SLO (ms)';
  const [run] = readResults(`${header}\n8,900,50,50000,25000,2000`).runs;
  expect(run).toMatchObject({ inputTokens: 1000, outputTokens: 500, ttftMeanMs: null });
});

test('takes 1.250 for thousands only where its neighbours are that large', () => {
  const timesOf = (text) => readResults(text).runs.map((run) => run.ttftP50Ms);
  expect(timesOf('Users,Output tok/s,TTFT p50 (s)\n1,95,1.250\n64,1850,12')).toEqual([1250, 12_000]);
  expect(timesOf('Users;Output tok/s;TTFT p50 (ms)\n1;95;650\n64;1850;1.250')).toEqual([650, 1250]);
});

test('asks about a throughput that falls from the first load on, but not past saturation', () => {
  expect(() => readResults('Concurrency,Output tok/s\n1,80\n8,77\n64,30')).toThrow("probably one user's speed");
  expect(readResults('Concurrency,Output tok/s\n32,800\n64,900\n512,500').runs).toHaveLength(3);
});

test('says what it assumed of a bare throughput', () => {
  const [run] = readResults('Concurrency,Throughput,TTFT\n8,900,120').runs;
  expect(run).toMatchObject({
    outputTokPerS: 900,
    ttftMeanMs: 120,
    warnings: [expect.stringContaining('leaves input out')],
  });
});
