import { expect, test } from 'vitest';
import { readAny } from '@/lib/import/read-any';
import { trafficOf } from '@/lib/import/traffic/to-scenario';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { withTraffic } from '@/lib/scenario/edit';
import { scenarioSchema } from '@/lib/scenario/schema';
import { fixture, ONE_RUN_FIXTURES, summaryOf } from './support';

const read = (text, onProgress?) => readAny(new File([text], 'file'), null, onProgress);
const withKeys = (keys) => JSON.stringify({ ...JSON.parse(fixture('vllm.json')), ...keys });

test('tells results, logs and metrics apart by content', async () => {
  for (const name of [...Object.keys(ONE_RUN_FIXTURES), 'table.csv'])
    expect((await read(fixture(name))).kind).toBe('results');
  for (const name of ['requests.csv', 'usage.jsonl']) expect((await read(fixture(name))).kind).toBe('log');
  expect((await read(fixture('metrics.txt'))).kind).toBe('metrics');
  expect(await read('t,a,b\n1,2,3')).toMatchObject({ kind: 'unmapped', needs: 'input' });
  expect(await read('Dear all')).toMatchObject({ kind: 'refused', reason: expect.stringContaining('holds no') });
});

test.each([
  ['one large document', withKeys({ generated_texts: ['x'.repeat(1.1e6)] })],
  [
    'lines with keys that a log has too',
    `${withKeys({ input_len: 9, output_len: 9, text: 'x'.repeat(1e5) })}\n`.repeat(12),
  ],
  ['a long console log', `${'INFO {"step": 1, "loaded": 2}\n'.repeat(40_000)}${fixture('trtllm-console.txt')}`],
])('finds results in %s', async (_, text) => expect((await read(text)).kind).toBe('results'));

test('asks about a table that it cannot read, and takes the answer', async () => {
  const file = new File(['load,a,b\n8,900,950'], 'file');
  expect(await readAny(file, { table: {} })).toMatchObject({ kind: 'unclear', columns: { length: 3 } });
  expect(await readAny(file, { table: { load: 'concurrency', b: 'outputTokPerS' } })).toMatchObject({
    runs: [{ concurrency: 8, outputTokPerS: 950 }],
  });
});

test('streams a large log to its end, with progress', async () => {
  const shares = [];
  const outcome = await read(fixture('usage.jsonl').replaceAll('"id"', '"user"').repeat(2000), (share) =>
    shares.push(share),
  );
  expect(outcome).toMatchObject({ kind: 'log', usage: { requests: 10_000 } });
  expect(shares.at(-1)).toBe(1);
});

test('a log sets the traffic that it knows, and keeps no earlier prefix', async () => {
  const before = withTraffic(DEFAULT_SCENARIO, { requestsPerDay: 5, peakToMean: 7, sharedPrefixShare: 0.5 });
  const applied = async (mapping) =>
    scenarioSchema.parse(
      withTraffic(before, trafficOf(await summaryOf(fixture('requests.csv'), mapping), before.traffic)),
    ).traffic;
  const shape = { use: null, inputTokens: 1000, outputTokens: 400, sharedPrefixShare: 0, hourlyProfile: null };
  expect(await applied({})).toEqual({ ...shape, outputTokensPerMonth: 26.3e6, peakToMean: 2 });
  expect(await applied({ time: '' })).toEqual({ ...shape, requestsPerDay: 5, peakToMean: 7 });
});
