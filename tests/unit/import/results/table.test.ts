import { expect, test } from 'vitest';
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
  ['our own field names', 'concurrency,outputTokPerS,ttftP50Ms\n64,1850.5,1250'],
])('reads a table with %s', (_, text) => {
  const runs = [{ concurrency: 64, outputTokPerS: 1850.5, ttftP50Ms: 1250, warnings: [] }];
  expect(readResults(text)).toMatchObject({ runs, skipped: [] });
});

test.each([
  ['Concurrency,Total tok/s\n8,9000', /"Total tok\/s" is not the output/],
  ['Concurrency,Output tok/s per GPU\n8,900', /not the output of the whole server/],
  ['Concurrency,Throughput (req/s)\n8,9', /not the output/],
  ['Concurrency,Throughput\n8,9 req/s', /unexpected unit/],
  ['Concurrency,vLLM tok/s,SGLang tok/s\n8,900,950', /could each be the throughput/],
  ['Concurrency;Output tok/s\n8;1.850', /Line 2: .*"1.850" could be 1850 or 1.85/],
  ['Concurrency,Output tok/s\n8,1,850', /Line 2: it has 3 cells/],
  ['Concurrency,Output tok/s,TTFT\n8,900,1.2', /"TTFT" could be in s or ms/],
])('refuses %j', (text, message) => expect(() => readResults(text)).toThrow(message));

test('says what it assumed of a bare throughput and a bare TTFT', () => {
  const [run] = readResults('Concurrency,Throughput,TTFT\n8,900,120').runs;
  expect(run).toMatchObject({ outputTokPerS: 900, ttftMeanMs: 120, ttftP50Ms: null });
  expect(run.warnings).toHaveLength(2);
});
