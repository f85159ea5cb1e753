import { describe, expect, test } from 'vitest';
import { describeChanges, inputToMatch } from '@/components/import/traffic-changes';
import { addUp } from '@/lib/import/traffic/add-up';
import { trafficOf } from '@/lib/import/traffic/to-scenario';
import { fileOf, summaryOf } from '../support';

const csv = (rows) => [Object.keys(rows[0]), ...rows.map(Object.values)].join('\n');
const json = (value) => JSON.stringify(value, null, 1);
const secondsOf = (day) => Date.parse(day) / 1000;

// Two busy days around a quiet one. Each has 500 requests, 1M tokens in, of which 600k cached, and 360k out.
const DAYS = ['2026-05-04', '2026-05-06'];
const VOLUME = {
  outputTokensPerMonth: 7_300_000,
  sharedPrefixShare: 0.6,
  inputPerOutputToken: 2e6 / 720e3,
  peakToMean: null,
};
const COUNTED = { ...VOLUME, requests: 1000, meanInputTokens: 2000, meanOutputTokens: 720, inputSpread: null };
const UNCOUNTED = { ...VOLUME, requests: null, meanInputTokens: null, meanOutputTokens: null };

const OPENAI = { input_tokens: 1e6, output_tokens: 360e3, input_cached_tokens: 600e3, num_model_requests: 500 };
const bucketOf = (day) => ({ start_time: secondsOf(day), end_time: secondsOf(day) + 86_400 });
const LITELLM = {
  api_requests: 530,
  successful_requests: 500,
  total_tokens: 1360e3,
  prompt_tokens: 1e6,
  completion_tokens: 360e3,
  cache_read_input_tokens: 600e3,
  cache_creation_input_tokens: 100e3,
};
const CCUSAGE = {
  inputTokens: 300e3,
  outputTokens: 360e3,
  cacheCreationTokens: 100e3,
  cacheReadTokens: 600e3,
  totalTokens: 1360e3,
};
const DEEPSEEK = {
  output_tokens: 360e3,
  request_count: 500,
  input_cache_hit_tokens: 600e3,
  input_cache_miss_tokens: 400e3,
};
const deepSeek = (timesOf) =>
  csv(
    DAYS.flatMap((day) =>
      Object.entries(DEEPSEEK).map(([type, amount]) => ({
        user_id: 'u',
        ...timesOf(day),
        model: 'm',
        type,
        price: '',
        amount,
      })),
    ),
  );
const CONSOLE = {
  usage_input_tokens_no_cache: 300e3,
  usage_input_tokens_cache_write_5m: 70e3,
  usage_input_tokens_cache_write_1h: 30e3,
  usage_input_tokens_cache_read: 600e3,
  usage_output_tokens: 360e3,
};
const ANTHROPIC = {
  uncached_input_tokens: 300e3,
  cache_creation: { ephemeral_5m_input_tokens: 70e3, ephemeral_1h_input_tokens: 30e3 },
  cache_read_input_tokens: 600e3,
  output_tokens: 360e3,
};

describe('rows of totals', () => {
  test.each([
    ["OpenAI's CSV", csv(DAYS.map((day) => ({ ...bucketOf(day), ...OPENAI }))), COUNTED],
    ["OpenAI's API", json({ data: DAYS.map((day) => ({ ...bucketOf(day), results: [OPENAI] })) }), COUNTED],
    ["LiteLLM's CSV", csv(DAYS.map((day) => ({ Date: day, 'Team ID': 'blue', ...LITELLM }))), COUNTED],
    [
      "LiteLLM's API",
      json({
        results: DAYS.map((date) => ({ date, metrics: LITELLM, breakdown: { models: { m: { metrics: LITELLM } } } })),
        metadata: { total_api_requests: 1060, total_tokens: 2720e3 },
      }),
      COUNTED,
    ],
    ["DeepSeek's CSV", deepSeek((day) => ({ utc_date: day })), COUNTED],
    ["DeepSeek's compact dates", deepSeek((day) => ({ utc_date: day.replaceAll('-', '') })), COUNTED],
    ["DeepSeek's local days", deepSeek((day) => ({ start_time_iso: `${day}T00:00:00+08:00` })), COUNTED],
    ["the Claude Console's CSV", csv(DAYS.map((day) => ({ usage_date_utc: day, ...CONSOLE }))), UNCOUNTED],
    [
      "Anthropic's API",
      json({ data: DAYS.map((day) => ({ starting_at: `${day}T00:00:00Z`, results: [ANTHROPIC] })) }),
      UNCOUNTED,
    ],
    ['ccusage daily', json({ daily: DAYS.map((date) => ({ date, ...CCUSAGE })), totals: CCUSAGE }), UNCOUNTED],
    [
      'ccusage for all agents',
      json({ daily: DAYS.map((period) => ({ period, ...CCUSAGE })), totals: CCUSAGE }),
      UNCOUNTED,
    ],
    [
      'ccusage by project',
      json({ projects: Object.fromEntries(DAYS.map((date) => [`p${date}`, [{ date, ...CCUSAGE }]])), totals: CCUSAGE }),
      UNCOUNTED,
    ],
  ])('are read from %s', async (_, text, figures) => expect(await summaryOf(text)).toMatchObject(figures));

  test.each([
    ['monthly', [{ month: '2026-01' }, { month: '2026-02' }], 59],
    ['monthly', [{ month: '2026-04' }], 30],
    ['monthly', [{ period: '2026-01' }, { period: '2026-02' }], 59],
    ['weekly', [{ week: '2026-05-03' }, { week: '2026-05-10' }], 14],
    ['daily', [{ date: '2026-05-03' }, { date: '2026-05-10' }], 8],
    ['daily', [{ date: '2026-05-03' }], 1],
    ['sessions', [{ firstActivity: '2026-05-03T09:41:07Z', lastActivity: '2026-05-05T09:41:07Z' }], 2],
  ])('of a %s report %j cover %d days', async (report, periods, days) => {
    const text = json({ [report]: periods.map((period) => ({ ...period, ...CCUSAGE })), totals: CCUSAGE });
    expect(await summaryOf(text)).toMatchObject({ spanS: days * 86_400, requests: null });
  });

  test('count the quiet buckets at either end', async () => {
    const data = ['2026-05-03', '2026-05-04', '2026-05-05'].map((day, i) => ({
      ...bucketOf(day),
      results: i === 1 ? [OPENAI] : [],
    }));
    expect(await summaryOf(json({ data }))).toMatchObject({ spanS: 3 * 86_400, requests: 500 });
  });

  const everyStep = (count, stepS, extra = {}) =>
    csv(
      Array.from({ length: count }, (_, i) => ({
        timestamp: secondsOf(DAYS[0]) + i * stepS,
        input_tokens: 9000,
        output_tokens: i === 3 ? 5000 : 1000,
        ...extra,
      })),
    );

  test('by the hour give a profile and a floor under the peak, and by the minute the peak', async () => {
    const hourly = await summaryOf(everyStep(24, 3600));
    expect(hourly).toMatchObject({ spanS: 86_400, peakToMean: null, leastPeakToMean: expect.closeTo(30 / 7) });
    expect(hourly.hourlyProfile.slice(2, 4)).toEqual([expect.closeTo(6 / 7), expect.closeTo(30 / 7)]);
    expect((await summaryOf(everyStep(6, 60, { requests: 9 }))).peakToMean).toBeCloseTo(3);
  });

  test('name a floor under the peak only where it is above the mean', async () => {
    const notesOf = async (rows) => (await summaryOf(everyStep(rows, 3600, { requests: 9 }))).warnings.join(' ');
    expect(await notesOf(24)).toContain('It is at least 4.29 times the mean');
    expect(await notesOf(3)).not.toContain('at least');
  });

  test("keep the scenario's lengths, and its peak unless a day was busier", async () => {
    const summary = await summaryOf(csv(DAYS.map((day) => ({ usage_date_utc: day, ...CONSOLE }))));
    const changes = trafficOf(summary, { peakToMean: 2 });
    expect(changes).toEqual({ outputTokensPerMonth: 7.3e6, hourlyProfile: null, sharedPrefixShare: 0.6 });
    expect(describeChanges(changes)).toContain('Keeps your request lengths and peak.');
    expect(trafficOf(summary, { peakToMean: 1.2 }).peakToMean).toBe(1.5);
    expect(inputToMatch(summary, { inputTokens: 900, outputTokens: 900 })).toBe(2500);
    expect(inputToMatch(summary, { inputTokens: 2400, outputTokens: 900 })).toBeNull();
  });

  test('take 900.000 for thousands between semicolons, and refuse a row that lacks its count', async () => {
    const text =
      'date;requests;input_tokens;output_tokens\n2026-05-04;300;1.200.000;900.000\n2026-05-05;200;800.000;100.000';
    expect(await summaryOf(text)).toMatchObject({ meanInputTokens: 4000, meanOutputTokens: 2000 });
    await expect(summaryOf(text.replace(';200;', ';;'))).rejects.toThrow('line 3: it has no count of requests');
  });

  test('leave out embeddings, and may pass the size of any request', async () => {
    const text = 'date,requests,prompt_tokens,completion_tokens\n2026-05-04,4e6,8e9,2e9\n2026-05-04,9e6,5e9,0';
    expect(await summaryOf(text)).toMatchObject({ meanInputTokens: 2000, meanOutputTokens: 500 });
  });

  test('are asked about where only their size suggests them', async () => {
    const text = 'timestamp,input_tokens,output_tokens\n2026-05-04 10:07,9M,1.250M\n2026-05-04 10:12,9M,1.250M';
    await expect(summaryOf(text)).rejects.toMatchObject({ needs: 'rows' });
    expect(await summaryOf(text, { rows: 'totals' })).toMatchObject({ outputTokensPerMonth: 2.5e6 * 6 * 730 });
  });
});

describe('rows of rates', () => {
  const panel = (titles, cells = ['4000,500', '6000,700']) =>
    `Time,${titles}\n${Array.from({ length: 8 }, (_, i) => `2026-05-04 10:0${i}:00,${cells[i % 2]}`).join('\n')}`;
  const RATES = {
    requests: null,
    meanOutputTokens: null,
    outputTokensPerMonth: expect.closeTo(600 * 3600 * 730, -3),
    peakToMean: expect.closeTo(7 / 6),
  };

  test.each([
    ['Prompt Tokens/Sec,Generation Tokens/Sec'],
    ['rate(vllm:prompt_tokens_total[5m]),rate(vllm:generation_tokens_total[5m])'],
    ['Input TPM,Output TPM', ['240000,30000', '360000,42000']],
    ['Input throughput,Output throughput', ['4.000 K,499.875', '6.000 K,700.125']],
    ['Input tokens,Output tokens', ['4K tok/s,500 tok/s', '6K tok/s,700 tok/s']],
  ])('give the volume under %s', async (titles, cells?) =>
    expect(await summaryOf(panel(titles, cells))).toMatchObject(RATES),
  );

  test('are asked about where the titles do not say', async () => {
    await expect(summaryOf(panel('Input tokens,Output tokens'))).rejects.toMatchObject({ needs: 'rows' });
    const hourly = panel('Input tokens,Output tokens').replace(/10:0(\d):00/g, '1$1:00:00');
    await expect(summaryOf(hourly)).rejects.toMatchObject({ needs: 'rows' });
    await expect(summaryOf(panel('A,B'), { input: 'A', output: 'B' })).rejects.toMatchObject({ needs: 'rows' });
    expect(await summaryOf(panel('A,B'), { input: 'A', output: 'B', rows: 'rates' })).toMatchObject(RATES);
  });

  test.each([
    [panel('Prompt tok/s,Output tok/s a,Output tok/s b', ['1,2,3', '1,2,3']), '2 series'],
    [panel('Prompt tok/s,Output tok/s').replace('10:01', '10:00'), 'one row for each'],
    ['Prompt tok/s,Output tok/s\n1,2', 'column of times'],
  ])('are refused where they would not add up (%#)', (text, cause) => expect(summaryOf(text)).rejects.toThrow(cause));

  test("do not hide a request's own counts", async () => {
    const text = 'prompt_tokens_per_second,output_tokens_per_second,prompt_tokens,output_tokens\n9000,50.5,700,200';
    expect(await summaryOf(text)).toMatchObject({ requests: 1, meanOutputTokens: 200 });
  });
});

describe('several files', () => {
  const rowsAt = (seconds, output_tokens) =>
    seconds.map((s) => ({ timestamp: secondsOf(DAYS[0]) + s, input_tokens: 900, output_tokens }));
  const [podA, podB] = [rowsAt([1, 70, 95, 301], 100), rowsAt([80, 99, 200], 450)];
  const together = async (...texts) => addUp(await Promise.all(texts.map((text) => fileOf(text))));

  test('add up to the figures of one joined log, whatever their formats', async () => {
    const { warnings, ...joined } = await summaryOf(csv([...podA, ...podB]));
    expect(joined).toMatchObject({ requests: 7, meanOutputTokens: 250, peakRequestsPerMinute: 4 });
    expect(await together(csv(podA), json(podB))).toMatchObject(joined);
  });

  test('of totals add up too', async () => {
    expect(await together(...DAYS.map((day) => csv([{ ...bucketOf(day), ...OPENAI }])))).toMatchObject(COUNTED);
  });

  test('say when a day between them counts as quiet', async () => {
    const { warnings } = await together(csv(podA), csv(rowsAt([2e5, 2e5 + 5], 1)));
    expect(warnings).toContainEqual(expect.stringContaining('between two files count as quiet'));
  });

  test('are refused if they are of two kinds, or far apart', async () => {
    await expect(together(csv(podA), csv([{ ...bucketOf(DAYS[0]), ...OPENAI }]))).rejects.toThrow('one kind at a time');
    await expect(together(csv(podA), csv(rowsAt([9e6, 9e6 + 5], 1)))).rejects.toThrow('no file covers the 104 days');
  });
});

test.each([
  ['a reasoning count just over the completion', { reasoning_tokens: 401 }],
  ['a reasoning count far over it', { reasoning_tokens: 900 }],
  ['a cached count over the input', { cached_tokens: 5000 }],
  ['a count of two requests', { requests: 2 }],
])('one row with %s does not decide the log', async (_, odd) => {
  const usual = { input_tokens: 1000, cached_tokens: 200, output_tokens: 400, reasoning_tokens: 300, requests: 1 };
  const summary = await summaryOf(csv([usual, usual, { ...usual, ...odd }, usual]));
  expect(summary).toMatchObject({ requests: 4, meanInputTokens: 1000, meanOutputTokens: 400 });
});
