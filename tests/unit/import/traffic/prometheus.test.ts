import { expect, test } from 'vitest';
import { readScrape, summariseScrapes } from '@/lib/import/traffic/prometheus';
import { fixture } from '../support';

const VLLM = fixture('metrics.txt');
const sglang = (requests, model = 'chat') =>
  Object.entries({ num_requests: 1, prompt_tokens: 800, generation_tokens: 200, cached_tokens: 400 })
    .map(([name, each]) => `sglang:${name}_total{model_name="${model}"} ${each * requests}\n`)
    .join('');
const summarise = (texts, options) => summariseScrapes(texts.map(readScrape), options);

test('one scrape gives the shape of finished requests, and no rate', () => {
  expect(summarise([VLLM])).toMatchObject({
    requests: 100,
    meanInputTokens: 1000,
    meanOutputTokens: 400,
    sharedPrefixShare: 0.3,
    meanRequestsPerS: null,
    peakRequestsPerMinute: null,
  });
});

test('two scrapes and the time between give a rate', () => {
  expect(summarise([sglang(100), sglang(400)], { seconds: 60 })).toMatchObject({
    requests: 300,
    meanRequestsPerS: 5,
    meanInputTokens: 800,
    sharedPrefixShare: 0.5,
    outputTokensPerMonth: 1000 * 730 * 3600,
  });
});

test('scrapes of one process may come in either order, and a restart is refused', () => {
  const started = (time, text) => `process_start_time_seconds ${time}\n${text}`;
  expect(summarise([started(1, sglang(400)), started(1, sglang(100))]).requests).toBe(300);
  expect(() => summarise([started(1, sglang(100)), started(2, sglang(400))])).toThrow('restarted');
  expect(() => summarise([sglang(400), sglang(100)])).toThrow('a counter went down');
});

test('keeps models apart', () => {
  const text = sglang(1, 'a') + sglang(2, 'b');
  expect(() => summarise([text])).toThrow('Choose from "a", "b"');
  expect(summarise([text], { model: 'b' }).requests).toBe(2);
});

test('refuses two scrapes in one text', () => expect(() => readScrape(sglang(1) + sglang(2))).toThrow('line 5'));
