import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '@/lib/base/input-error';
import { groupRuns } from '@/lib/import/results/group-runs';
import { readResults } from '@/lib/import/results/read-results';
import { factsOf, toCurve } from '@/lib/import/results/to-curve';
import { addUp } from '@/lib/import/traffic/add-up';
import { summariseScrapes } from '@/lib/import/traffic/prometheus';
import { readTraffic } from '@/lib/import/traffic/read-traffic';
import { fixture, inChunks, ONE_RUN_FIXTURES } from './support';

const SPLINTERS = [
  '',
  '"',
  ',',
  ';',
  '\t',
  '\n',
  '{',
  '}',
  '[',
  ']',
  ':',
  '-1',
  '0',
  '1e308',
  '1e-320',
  'null',
  'NaN',
  '[]',
  '{}',
  '"x"',
  'true',
  '__proto__',
  '\0',
  '1,234',
  '99/99/9999',
];

/** The fixture with a few of its words, figures or signs replaced, and perhaps cut short. */
function damaged(name) {
  const tokens = fixture(name).match(/[\w.]+|[^\w.]/g);
  const place = fc.noBias(fc.nat(tokens.length - 1));
  const edit = fc.tuple(
    place,
    fc.oneof(fc.constantFrom(...SPLINTERS), fc.constantFrom(...tokens), fc.string({ unit: 'binary', maxLength: 4 })),
  );
  return fc.tuple(fc.array(edit, { minLength: 1, maxLength: 4 }), fc.option(place, { freq: 2 })).map(([edits, end]) =>
    edits
      .reduce((text, [i, token]) => text.with(i, token), tokens)
      .slice(0, end ?? undefined)
      .join(''),
  );
}

const figuresIn = (value) =>
  typeof value === 'number' ? [value] : typeof value === 'object' ? Object.values(value ?? {}).flatMap(figuresIn) : [];

async function fuzz(name, read) {
  const outcomes = new Set();
  const property = fc.asyncProperty(damaged(name), async (text) => {
    let result;
    try {
      result = await read(text);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      expect(error.message).not.toMatch(/undefined|\[object/);
      outcomes.add('error');
      return;
    }
    expect(figuresIn(result).filter((figure) => !(figure >= 0 && Number.isFinite(figure)))).toEqual([]);
    outcomes.add('result');
  });
  await fc.assert(property, { numRuns: 200 });
  expect(outcomes.size).toBe(2);
}

test.each([...Object.keys(ONE_RUN_FIXTURES), 'table.csv'])('a damaged %s gives sound runs or a clear error', (name) =>
  fuzz(name, (text) => {
    const { runs } = readResults(text);
    const answers = { model: 'qwen3-32b', engine: 'vllm', gpu: 'h200', gpus: 1, precision: 'fp8' };
    const sweeps = groupRuns(runs.map((run) => ({ ...run, file: name, concurrency: run.concurrency ?? 8 })));
    return [runs, sweeps.map((sweep) => toCurve(sweep, { ...factsOf(sweep), ...answers }))];
  }),
);

test.each(['requests.csv', 'usage.jsonl', 'usage-by-day.csv', 'metrics.txt'])(
  'a damaged %s gives sound traffic or a clear error',
  (name) =>
    fuzz(name, async (text) => {
      const file = await readTraffic(inChunks(text));
      return file.kind === 'log' ? addUp([{ name, ...file }]) : summariseScrapes([file.scrape]);
    }),
);
