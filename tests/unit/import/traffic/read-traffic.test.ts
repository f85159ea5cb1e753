import { expect, test } from 'vitest';
import { addUp } from '@/lib/import/traffic/add-up';
import { refuseHugeLog } from '@/lib/import/traffic/read-traffic';
import { fileOf, fixture, summaryOf } from '../support';

const CSV = fixture('requests.csv');
const JSONL = fixture('usage.jsonl');
// Five requests with output in 200 s; three of them within 00:59 of 23:59:30.
const FIGURES = {
  requests: 5,
  meanInputTokens: 1000,
  meanOutputTokens: 400,
  meanRequestsPerS: 0.025,
  peakRequestsPerMinute: 3,
};

const [HEADER, ...ROWS] = CSV.trim().split('\n');
const dated = (spell) => CSV.replace(/2026-03-(\d\d) ([\d:]+)/g, (_, day, time) => spell(day, time));
const logOf = (times, header = 'timestamp') =>
  `${header},input_tokens,output_tokens\n${times.map((time) => `${time},10,5\n`).join('')}`;

test('sums up a log', async () => {
  const summary = await summaryOf(CSV);
  expect(summary).toMatchObject({
    ...FIGURES,
    inputSpread: { standardDeviation: 400, p50: 1000, p95: 1600, max: 1600 },
    outputTokensPerMonth: 10 * 730 * 3600,
    peakToMean: 2,
    hourlyProfile: null,
    sharedPrefixShare: null,
    leftOut: { noOutput: 1, unreadable: 0 },
  });
  expect(summary.timeline.map((point) => point.requestsPerMinute)).toEqual([1, 1, 2]);
  expect(summary.warnings).toEqual([
    expect.stringContaining('too short to stand for a month'),
    'Left out 1 request with no output.',
  ]);
});

test.each([
  ['semicolons and thousands', CSV.replaceAll(',', ';').replace(/;(\d)(\d{3})/g, ';$1.$2')],
  ['a title, CRLF, blank rows and a total', `Export, March\n\n${CSV}\n,,,\nTotal,,7500,2000`.replaceAll('\n', '\r\n')],
  ['UTF-16', Buffer.from(`\ufeff${CSV}`, 'utf16le')],
  ['unsorted rows', [HEADER, ...ROWS.toReversed()].join('\n')],
  ['line breaks and JSON in a cell', CSV.replaceAll(',chat,', ',"{""a"": 1,\n""b"": 2}",')],
  ['the day first, which only a later row shows', dated((day, time) => `${day}/03/2026 ${time}`)],
  ['the month first', dated((day, time) => `3/${day}/26 ${time}`)],
  ['month names', dated((day, time) => `[${day}/Mar/2026:${time} +0000]`)],
  ['the date and the time apart', dated((day, time) => `${day}.03.2026,${time}`).replace('timestamp', 'Date,Time')],
  ['the year last', dated((day, time) => `Thu Mar ${day} ${time} UTC 2026`)],
  ['compact dates', dated((day, time) => `202603${day}T${time.replaceAll(':', '')}Z`)],
  ['a customer called Total', CSV.replace(/^(?=.)/gm, 'Total Energies,').replace('Total Energies', 'customer')],
  ['sizes in bytes too', CSV.replace(/^(?=.)/gm, '8192,4000,').replace('8192,4000', 'request_length,response_length')],
  ['its header again in capitals', [HEADER, ROWS[0], HEADER.toUpperCase(), ...ROWS.slice(1)].join('\n')],
  ['OpenAI-style usage', JSONL],
  ['log prefixes and colour codes', JSONL.replace(/^\{/gm, '\x1b[32m2026-03-12 09:00:00,123 INFO\x1b[0m {')],
  [
    'an indented array',
    JSON.stringify(
      {
        data: JSONL.trim()
          .split('\n')
          .map((line) => JSON.parse(line)),
      },
      null,
      2,
    ),
  ],
  [
    'two APIs in one log',
    JSONL.replace('"prompt_tokens":400,"completion_tokens"', '"input_tokens":400,"output_tokens"'),
  ],
])('gives the same figures with %s', async (_, content) => expect(await summaryOf(content)).toMatchObject(FIGURES));

test.each([
  [
    'CSV',
    `${HEADER}\r\n${`${ROWS.join('\r\n').replaceAll('chat', '"é\r\n""x"""')}\r\n`.repeat(4000)}2026-03-13 00:00:00,chat,x,1`,
    48_002,
  ],
  ['JSON Lines', `${JSONL.replaceAll('"id"', '"user"').repeat(4000)}{"id":`, 24_001],
])('loses no row and no line number between the pieces of a long %s log', async (_, text, lastLine) => {
  const summary = addUp([await fileOf(text, {}, 1001)]);
  expect(summary).toMatchObject({
    requests: 20_000,
    meanInputTokens: 1000,
    leftOut: { noOutput: 4000, unreadable: 1 },
  });
  expect(summary.warnings.at(-1)).toContain(`line ${lastLine}:`);
});

test('takes the unit of a bare time from its size, its header or the trace', async () => {
  const spanOf = async (text, mapping) => (await summaryOf(text, mapping)).spanS;
  expect(await spanOf(logOf([1773359890000, 1773359990000]))).toBe(100);
  expect(await spanOf(logOf([0, 100_000], 'Time (ms)'))).toBe(100);
  expect(await spanOf('Timestamp,Request tokens,Response tokens\n5,1,1\n105,1,1')).toBe(100);
  expect(await spanOf(logOf([46093, 46093.0625]), { timeUnit: 'days' })).toBe(5400);
  await expect(spanOf(logOf([0, 100]))).rejects.toMatchObject({ needs: 'timeUnit' });
});

test('asks for the order of day and month only where it matters', async () => {
  const twoDays = logOf(['01/02/2026 10:07', '02/02/2026 10:07']);
  await expect(summaryOf(twoDays)).rejects.toMatchObject({
    needs: 'dateOrder',
    message: expect.stringContaining('line 2'),
  });
  expect((await summaryOf(twoDays, { dateOrder: 'day-first' })).spanS).toBe(86_400);
  expect((await summaryOf(logOf(['01/02/2026 11:40 AM', '01/02/2026 12:40 PM']))).spanS).toBe(3600);
});

test('honours offsets', async () => {
  expect((await summaryOf(logOf(['2026-03-12T10:00:00Z', '2026-03-12T15:31:00+05:30']))).spanS).toBe(60);
});

test('reads the columns that the user maps', async () => {
  const text = CSV.replace(HEADER, 'when,model,a,b');
  await expect(summaryOf(text)).rejects.toMatchObject({
    needs: 'input',
    layout: { columns: ['when', 'model', 'a', 'b'] },
  });
  expect(await summaryOf(text, { input: 'a', output: 'B' })).toMatchObject(FIGURES);
  expect(await summaryOf(CSV, { time: '' })).toMatchObject({ requests: 5, meanRequestsPerS: null, peakToMean: null });
});

test('finds prefix reuse in cached tokens and in block hashes', async () => {
  expect((await summaryOf(JSONL)).sharedPrefixShare).toBe(1500 / 5000);
  const trace = [
    [0, 1000, [0, 1]],
    [1000, 1500, [0, 2, 1]],
    [2000, 1500, [0, 2, 1]],
  ].map(([timestamp, input_length, hash_ids]) =>
    JSON.stringify({ timestamp, input_length, output_length: 9, hash_ids }),
  );
  expect(await summaryOf(trace.join('\n'))).toMatchObject({ spanS: 2, sharedPrefixShare: (512 + 1500) / 4000 });
});

test.each([
  { input_tokens: 100, cache_read_input_tokens: 800, cache_creation_input_tokens: 100, output_tokens: 50 },
  { input_tokens: 200, cache_read_input_tokens: 800, output_tokens: 50 },
  { input_tokens: 1000, input_tokens_details: { cached_tokens: 800 }, output_tokens: 50 },
  { inputTokenCount: 100, cacheReadInputTokenCount: 800, cacheWriteInputTokenCount: 100, outputTokenCount: 50 },
  { promptTokenCount: 1000, cachedContentTokenCount: 800, candidatesTokenCount: 10, thoughtsTokenCount: 40 },
  { context_length: 8192, input_length: 1000, cached_tokens: 800, output_length: 50 },
])('counts each token once in %j', async (usage) => {
  const figures = { meanInputTokens: 1000, meanOutputTokens: 50, sharedPrefixShare: 0.8 };
  expect(await summaryOf(JSON.stringify({ usage }))).toMatchObject(figures);
});

test('reads a table that mixes two APIs', async () => {
  const text = 'prompt_tokens,completion_tokens,input_tokens,output_tokens\n100,10,,\n,,300,30';
  expect(await summaryOf(text)).toMatchObject({ requests: 2, meanInputTokens: 200, meanOutputTokens: 20 });
});

test('gives no peak from times that a spreadsheet has rounded', async () => {
  const times = ['1.77335E+12', '1.77336E+12', '1.77337E+12'].flatMap((time) => [time, time, time]);
  expect(await summaryOf(logOf(times))).toMatchObject({ spanS: 20_000, peakRequestsPerMinute: null, peakToMean: null });
});

test('asks about a "time" that looks like a latency', async () => {
  await expect(summaryOf(logOf([1.2, 0.8, 2.5, 1.1, 0.9], 'time (s)'))).rejects.toThrow('may be a latency');
});

test('the hourly profile allows for hours that the log covers twice', async () => {
  const everyMinute = Array.from({ length: 36 * 60 }, (_, minute) => minute * 60);
  const doubledAtNoon = everyMinute.flatMap((s) => (Math.floor(s / 3600) === 12 ? [s, s] : [s]));
  const { hourlyProfile } = await summaryOf(logOf(doubledAtNoon, 'time_s'));
  expect(hourlyProfile).toEqual(
    Array.from({ length: 24 }, (_, hour) => expect.closeTo((hour === 12 ? 48 : 24) / 25, 1)),
  );
});

test('a week stands for a month, and one wrong date does not stretch it', async () => {
  const week = Array.from({ length: 1009 }, (_, i) => 1773359890 + i * 600);
  expect((await summaryOf(logOf(week))).warnings).toEqual([]);
  expect(await summaryOf(logOf([1673359890, ...week]))).toMatchObject({ requests: 1010, spanS: 7 * 86_400 });
  const joined = logOf([...week, ...week.map((time) => time + 30 * 86_400)]);
  expect((await summaryOf(joined)).warnings).toEqual([expect.stringContaining('no request for')]);
});

test.each([
  ['unquoted thousands', CSV.replace(/,(\d)(\d{3})/g, ',$1,$2'), /line 2: it has 5 cells/],
  [
    'days that do not exist',
    logOf(['2026-02-30 10:00', '2026-02-31 10:00']),
    /line 2: "2026-02-30 10:00" is not a date/,
  ],
  ['a stray quote', CSV.replace(',chat,800', ',"chat,800'), /line 3: a quotation mark/],
  ['two logs joined', `${CSV}timestamp,output_tokens,input_tokens\n`, /line 8: another header/],
  ['an endless line', `${HEADER}\n${'x'.repeat(17e6)}`, /line 2 is over the limit/],
  ['deep nesting', '{"a":'.repeat(65), /limit of 64 levels/],
])('refuses %s', (_, text, message) => expect(summaryOf(text)).rejects.toThrow(message));

test('refuses a log past the size limit', () => expect(() => refuseHugeLog(21e9)).toThrow('20 GB'));
