import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readAny } from '@/lib/import/read-any';
import { workbookOf } from '../../support/workbook';

const read = (file) => readAny(file, null);

test('reads each sheet of a workbook as a file, with its dates and decimals as they are', async () => {
  const day = (serial) => ({ date: serial });
  const bytes = workbookOf({
    Usage: [
      ['Date', 'Requests', 'Input tokens', 'Output tokens'],
      [day(46146), 40, 80_000, 9000],
      [day(46147), 60, 70_000, 3000],
    ],
    Empty: [],
    Runs: [
      ['Users', 'Output tok/s', 'TTFT p50 (ms)'],
      [1, 95, 1.234],
      [64, 1850, 650],
    ],
  });
  const { sheets } = await read(new File([bytes], 'May.xlsx'));
  expect(sheets.map(({ name }) => name)).toEqual(['May.xlsx, sheet Usage', 'May.xlsx, sheet Runs']);
  expect(await Promise.all(sheets.map(read))).toMatchObject([
    { usage: { requests: 100, span: { startMs: Date.UTC(2026, 4, 4), endMs: Date.UTC(2026, 4, 6) } } },
    { runs: [{ ttftP50Ms: 1.234 }, { ttftP50Ms: 650 }] },
  ]);
});

test.each([
  ['text', 'a,b\n1,2'],
  ['another archive', zipSync({ 'a.txt': strToU8('a') })],
])('refuses %s under the name of a workbook', async (_, content) => {
  expect(await read(new File([content], 'a.xlsx'))).toEqual({
    kind: 'refused',
    reason: expect.stringContaining('not a workbook'),
  });
});
