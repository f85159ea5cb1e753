import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { withFrozenPrices } from '@/lib/cost/frozen-prices';
import { toScenarioFile } from '@/lib/link/scenario-file';
import { readScenarioFile } from '@/lib/scenario/file';
import { MAX_SCENARIO_BYTES } from '@/lib/scenario/parse';
import { setupsAsCsv, toCsv } from '@/lib/wording/csv';
import { captionOf } from '@/lib/wording/summary';
import { MEASURED, planOf } from '../../support/plans';
import { anyScenario, LARGEST_SCENARIO } from '../../support/scenarios';

describe('CSV', () => {
  const cellsOf = (row) => Papa.parse(toCsv([{ ...row }]), { delimiter: ',' }).data[1];

  it('reads back as it was written', () => {
    const row = ['2 × H200', '$8,184', 'say "hi"', 'two\nlines', 'a-b'];
    expect(cellsOf(row)).toEqual(row);
  });

  it.each(['=1+1', '+1', '-1', '@SUM(A1)', '  =1', '\t1', '=1\n+2'])('keeps %j as text', (cell) => {
    expect(cellsOf([cell])).toEqual([`'${cell}`]);
  });
});

describe('the set-ups as CSV', () => {
  const rowsOf = (plan) =>
    Papa.parse(setupsAsCsv(plan, '2027-01-02'), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;

  it('has every row, and an empty cell for an unknown price', () => {
    const plan = planOf({ model: 'gpt-oss-120b' });
    const rows = rowsOf(plan);
    expect(plan.unpriced.length).toBeGreaterThan(0);
    expect(rows).toHaveLength(plan.options.length + plan.unpriced.length);
    expect(rows.filter((row) => row.Recommended === 'yes')).toHaveLength(1);
    expect(rows.at(-1)['Total per month (USD)']).toBeNull();
  });

  it('gives the latency target that every row meets', () => {
    const [row] = rowsOf(planOf(MEASURED, { target: { ttftMs: 2500, tokPerSPerUser: 15 } }));
    expect(row).toMatchObject({ 'TTFT limit (ms)': 2500, 'Least tokens/s per user': 15 });
  });

  it("has money as numbers in the user's currency, and says what each row is for", () => {
    const [row] = rowsOf(planOf(MEASURED, { currency: { code: 'EUR', perUsd: 0.5 } }));
    expect(row).toMatchObject({
      'Total per month (EUR)': expect.closeTo(8184 / 2, 0),
      'To budget (EUR)': expect.closeTo(8184 / 2, 0),
      'Per GPU-hour (EUR)': 2.7,
      '80% range, low (EUR)': null,
      Model: 'Llama 3.3 70B',
      Traffic: '3B output tokens per month',
      'Speed source': expect.stringContaining('InferenceMAX'),
      'Exported on': '2027-01-02',
    });
  });
});

it("a chart's caption has the model, traffic, date and sources", () => {
  expect(captionOf(planOf(MEASURED), '2027-01-02').join('\n')).toMatch(
    /^Llama 3.3 70B, FP8 · 3B output tokens per month · .* rented GPUs\n.* 2 Jan 2027\. Sources: InferenceMAX/,
  );
});

describe('a scenario file', () => {
  const read = (text) => readScenarioFile(new Blob([text]));
  const open = async (text) => (await read(text)).scenario;

  it('opens as it was saved, with any pinned scenario', async () => {
    const check = async (scenario, pinned) => {
      expect(await read(toScenarioFile(scenario, pinned))).toEqual({
        scenario: withFrozenPrices(scenario),
        pinned: pinned && withFrozenPrices(pinned),
      });
    };
    await fc.assert(fc.asyncProperty(anyScenario, fc.option(anyScenario), check));
    await check(LARGEST_SCENARIO, null);
    await check(LARGEST_SCENARIO, LARGEST_SCENARIO);
  });

  it('may have a fence, comments, trailing commas and any Windows encoding', async () => {
    const text =
      '\ufeff```jsonc\r\n// ours\r\n{ "fineTune": { "name": "a // é,}" }, /* fast */ "gpus": ["h200",], }\r\n```';
    for (const encoding of ['utf8', 'utf16le']) {
      expect(await open(Buffer.from(text, encoding))).toMatchObject({ fineTune: { name: 'a // é,}' }, gpus: ['h200'] });
    }
  });

  it('may repeat a key in a comment or in a name', async () => {
    const text = '{ /* "gpus": [] */ "gpus": ["h200"], "fineTune": { "name": "} \\"gpus\\": {" } }';
    expect(await open(text)).toMatchObject({ gpus: ['h200'], fineTune: { name: '} "gpus": {' } });
  });

  it.each([
    ['', 'is empty'],
    ['{“model”: 1}', 'straight quotes'],
    ['// ours\n{\n"a": 1\n"b": 2}', 'on line 4'],
    ['{"traffic": {"inputTokens": 9},\n"traffic": {"peakToMean": 3}}', 'traffic: is given again on line 2'],
    ['{"target": {"ttftMs": 500, "ttft\\u004ds" : 900}}', 'target.ttftMs: is given again on line 1'],
    ['{"pinned": {"trafic": {}}}', 'pinned.trafic: unknown field'],
    ['{"version": 2}', 'reads version 1 only'],
    [' '.repeat(MAX_SCENARIO_BYTES + 1), 'limit of 1 MB'],
  ])('is refused with its cause (%#)', async (text, cause) => {
    await expect(open(text)).rejects.toThrow(cause);
  });
});
