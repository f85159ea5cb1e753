import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { withFrozenPrices } from '@/lib/cost/gpu-price';
import { toScenarioFile } from '@/lib/link/scenario-file';
import { readScenarioFile } from '@/lib/scenario/file';
import { MAX_SCENARIO_BYTES } from '@/lib/scenario/parse';
import { toCsv } from '@/lib/wording/csv';
import { anyScenario, LARGEST_SCENARIO } from '../../support/scenarios';

describe('CSV', () => {
  const cellsOf = (row) => Papa.parse(toCsv(['A'], [row]), { delimiter: ',' }).data[1];

  it('reads back as the text on the screen', () => {
    const row = ['2 × H200', '$8,184', 'say "hi"', 'two\nlines', 'a-b'];
    expect(cellsOf(row)).toEqual(row);
  });

  it.each(['=1+1', '+1', '-1', '@SUM(A1)', '  =1', '\t1', '=1\n+2'])('keeps %j as text', (cell) => {
    expect(cellsOf([cell])).toEqual([`'${cell}`]);
  });
});

describe('a scenario file', () => {
  const open = (...parts) => readScenarioFile(new Blob(parts));

  it('opens as it was saved', async () => {
    const check = async (scenario) => {
      expect(await open(toScenarioFile(scenario))).toEqual(withFrozenPrices(scenario));
    };
    await fc.assert(fc.asyncProperty(anyScenario, check));
    await check(LARGEST_SCENARIO);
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
    ['{"version": 2}', 'reads version 1 only'],
    [' '.repeat(MAX_SCENARIO_BYTES + 1), 'limit of 1 MB'],
  ])('is refused with its cause (%#)', async (text, cause) => {
    await expect(open(text)).rejects.toThrow(cause);
  });
});
