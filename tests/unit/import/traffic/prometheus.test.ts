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

test('prefers the count of cached tokens to look-ups, which repeat while a request waits', () => {
  const lookUps = 'vllm:prefix_cache_queries_total 5e6\nvllm:prefix_cache_hits_total 4.5e6\n';
  const served = 'vllm:request_success_total 10\nvllm:prompt_tokens_total 8000\nvllm:generation_tokens_total 900\n';
  expect(summarise([`${lookUps}${served}vllm:prompt_tokens_cached_total 2000`]).sharedPrefixShare).toBe(0.25);
  expect(summarise([lookUps + served]).sharedPrefixShare).toBe(0.9);
});
