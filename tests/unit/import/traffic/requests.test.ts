import { expect, test } from 'vitest';
import { summaryOf } from '../support';

const linesOf = (records) => records.map((record) => JSON.stringify(record)).join('\n');
const at = (seconds) => new Date(Date.UTC(2026, 4, 4) + seconds * 1000).toISOString();

// Each is one request of 1,000 tokens in, 300 of them from the cache, and 500 out.
test.each([
  { usage: { input: 700, input_cache_read: 300, output: 400, output_reasoning: 100, total: 1500 } },
  { usageDetails: { input: 500, cache_read_input_tokens: 300, input_audio: 200, output: 500, total: 1500 } },
  { usage: { input: 600, output: 500, cacheRead: 300, cacheWrite: 100, totalTokens: 1500, cost: { input: 1 } } },
  { tokens: { input: 10, output: 200, reasoning: 300, cache: { read: 300, write: 690 } } },
  {
    usage: {
      prompt_tokens: 1000,
      cached_tokens: 300,
      completion_tokens: 450,
      reasoning_tokens: 50,
      total_tokens: 1500,
    },
  },
  {
    usage: {
      prompt_tokens: 1000,
      cached_tokens: 300,
      completion_tokens: 500,
      reasoning_tokens: 50,
      total_tokens: 1500,
    },
  },
  {
    input_tokens: 1000,
    cache_read_input_tokens: 300,
    cache_creation_input_tokens: 9,
    output_tokens: 500,
    total_tokens: 1500,
  },
  {
    input_tokens: 100,
    cache_read_input_tokens: 300,
    cache_creation_input_tokens: 600,
    output_tokens: 500,
    total_tokens: 600,
  },
  {
    gen_ai: {
      usage: {
        input_tokens: 1000,
        cache_read: { input_tokens: 300 },
        cache_creation: { input_tokens: 200 },
        output_tokens: 500,
      },
    },
  },
  {
    'llm.token_count.prompt': 1000,
    'llm.token_count.prompt_details.cache_read': 300,
    'llm.token_count.completion': 500,
  },
  { 'Input (w/ Cache Write)': 200, 'Input (w/o Cache Write)': 500, 'Cache Read': 300, 'Output Tokens': 500 },
  { usage_details: { input: 700, input_cached_tokens: 300, output: 400, output_reasoning_tokens: 100 } },
  {
    'usage.reasoning.output_tokens': 9,
    'usage.output_tokens': 500,
    'usage.input_tokens': 1000,
    'usage.input_tokens.cached': 300,
  },
  {
    resourceSpans: [
      {
        scopeSpans: [
          {
            scope: {},
            spans: [
              {
                attributes: [
                  { key: 'gen_ai.usage.input_tokens', value: { intValue: '1000' } },
                  { key: 'gen_ai.usage.cache_read.input_tokens', value: { intValue: 300 } },
                  { key: 'gen_ai.usage.output_tokens', value: { intValue: '500' } },
                ],
              },
            ],
          },
        ],
      },
    ],
  },
  { uncached_input_tokens: 700, cache_read_input_tokens: 300, output_tokens: 500 },
])('counts each bucket once in %j', async (record) => {
  const figures = { meanInputTokens: 1000, meanOutputTokens: 500, sharedPrefixShare: 0.3 };
  expect(await summaryOf(linesOf([record]))).toMatchObject(figures);
});

test('reads counts that a table keeps as JSON in a cell', async () => {
  const row = (seconds) => `${at(seconds)},Hello,"{""input"":70,""input_cached_tokens"":30,""output"":5}"\n`;
  const figures = { requests: 2, meanInputTokens: 100, meanOutputTokens: 5, spanS: 9 };
  expect(await summaryOf(`start_time,input,usage_details\n${row(0)}${row(9)}`)).toMatchObject(figures);
});

test('judges each row by its own total, and says what it added and what it could not explain', async () => {
  const text = 'prompt_tokens,completion_tokens,reasoning_tokens,total_tokens\n90,30,20,120\n90,10,20,120\n90,30,0,200';
  expect(await summaryOf(text)).toMatchObject({
    meanOutputTokens: 30,
    warnings: [
      expect.anything(),
      expect.stringContaining('"reasoning_tokens" to the output'),
      expect.stringContaining('In 1 request'),
    ],
  });
});

test('counts a reply once, at its final length', async () => {
  const line = (seconds, id, output_tokens) => ({
    timestamp: at(seconds),
    message: { id, usage: { input_tokens: 50, output_tokens } },
  });
  const text = linesOf([
    line(0, 'a', 1),
    line(1, 'b', 100),
    line(2, 'a', 300),
    line(3, 'b', 100),
    line(9000, 'a', 200),
  ]);
  expect(await summaryOf(text)).toMatchObject({ requests: 3, meanOutputTokens: 200, outputSpread: { p50: 200 } });
  expect((await summaryOf(text, { id: '' })).requests).toBe(5);
});

test("does not take a user's id for a reply's", async () => {
  const line = { id: 7, user: { id: 'ann' }, session_id: 's', input_tokens: 50, output_tokens: 5 };
  expect((await summaryOf(linesOf([line, line]))).requests).toBe(2);
});

const usageOf = (input_tokens, output_tokens) => ({ input_tokens, output_tokens });

test("reads each request's own count beside a running total, and skips a repeated event", async () => {
  const event = (session, turn) => ({ session: usageOf(...session), info: { turn: usageOf(...turn) } });
  const second = event([300, 40], [200, 30]);
  const text = linesOf([event([100, 10], [100, 10]), second, second, event([600, 60], [300, 20])]);
  expect(await summaryOf(text)).toMatchObject({ requests: 3, meanInputTokens: 200, meanOutputTokens: 20 });
});

test('skips the last reply when it is restated after a long pause', async () => {
  const event = (seconds) => ({ timestamp: at(seconds), total_usage: usageOf(100, 10), last: usageOf(100, 10) });
  expect((await summaryOf(linesOf([event(0), event(9000)]))).requests).toBe(1);
});

test('refuses running totals that stand alone, and doubts counts that climb like them', async () => {
  const totals = Array.from({ length: 8 }, (_, i) => usageOf(100 + 90 * i, 10 + 7 * i));
  await expect(summaryOf(linesOf(totals.map((total_usage) => ({ total_usage }))))).rejects.toThrow('running total');
  expect((await summaryOf(linesOf(totals))).warnings).toContainEqual(expect.stringContaining('running total'));
});

test("leaves out a gateway's cached replies, but not hits in the prefix cache", async () => {
  const rows = [
    { cache_hit: 'None', cached_tokens: 0, spend: 0.2 },
    { cache_hit: true, cached_tokens: 0, spend: 0.2 },
    { cache_hit: 'True', cached_tokens: 40, spend: 0 },
    { cache_hit: true, cached_tokens: 40, spend: 0.1 },
  ];
  const text = linesOf(rows.map((row) => ({ ...row, ...usageOf(50, 5) })));
  expect(await summaryOf(text)).toMatchObject({ requests: 2, sharedPrefixShare: 0.4 });
  expect((await summaryOf(text, { cacheHit: '' })).requests).toBe(4);
});

test.each(['0001-01-01T00:00:00Z', '1970-01-01 00:00:00', '1899-12-30', 0])(
  '%s does not stretch a log',
  async (time) => {
    const text = linesOf([at(0), time, at(50), at(100)].map((timestamp) => ({ timestamp, ...usageOf(50, 5) })));
    const summary = await summaryOf(text);
    expect(summary).toMatchObject({ requests: 4, spanS: 100 });
    expect(summary.warnings).toContainEqual(expect.stringContaining('1 stray time'));
  },
);

test.each(['\t', ','])('reads a cell that starts with a quoted phrase, between %j', async (delimiter) => {
  const rows = [
    ['prompt', 'input_tokens', 'output_tokens'],
    ['"Hello" in French', 10, 4],
    ['"a" or "b"', 30, 4],
    ['"quoted"', 20, 4],
  ];
  const summary = await summaryOf(rows.map((row) => row.join(delimiter)).join('\n'));
  expect(summary).toMatchObject({ requests: 3, meanInputTokens: 20 });
});

test('names the line of a fault inside a record', async () => {
  await expect(summaryOf('{\n  "input_tokens": 5\n  "output_tokens": 5\n}\n')).rejects.toThrow(
    'a comma is missing on line 3',
  );
});
