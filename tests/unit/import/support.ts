import { readFileSync } from 'node:fs';
import { addUp } from '@/lib/import/traffic/add-up';
import { readTraffic } from '@/lib/import/traffic/read-traffic';

export const fixture = (name) => readFileSync(new URL(`../../fixtures/import/${name}`, import.meta.url), 'utf8');

export async function* inChunks(content, size = 65_536) {
  const bytes = Buffer.from(content);
  for (let i = 0; i < bytes.length; i += size) yield bytes.subarray(i, i + size);
}

export const fileOf = async (content, mapping = {}, size?) => ({
  name: 'file',
  ...(await readTraffic(inChunks(content, size), mapping)),
});

export const summaryOf = async (content, mapping = {}) => addUp([await fileOf(content, mapping)]);

/** Each of these holds one run: 80 requests of 1,000 tokens in and 500 out, in 100 s. */
export const ONE_RUN_FIXTURES = {
  'vllm.json': { tool: 'vllm bench serve', concurrency: 8, tpotP50Ms: 19, failed: 0 },
  'vllm-console.txt': { tool: 'vllm bench serve', concurrency: 8, tpotP50Ms: 19, failed: null },
  'sglang.jsonl': { tool: 'SGLang bench_serving', concurrency: 8, meanConcurrency: 7.9, tpotP50Ms: 19, failed: null },
  'sglang-console.txt': { tool: 'SGLang bench_serving', concurrency: 8, meanConcurrency: 7.9, tpotP50Ms: null },
  'trtllm.json': { concurrency: null, meanConcurrency: 7.9, tpotP50Ms: 19 },
  'trtllm-console.txt': { concurrency: null, meanConcurrency: 7.9, tpotP50Ms: 19 },
  'aiperf.json': { tool: 'AIPerf', concurrency: 8, tpotP50Ms: 19, failed: 3 },
  'aiperf.csv': { concurrency: null, meanConcurrency: 7.9, isMeanConcurrencyInferred: true, tpotP50Ms: 19 },
  'aiperf-console.txt': { concurrency: null, tpotP50Ms: 19 },
  'genai-perf.json': { tool: 'GenAI-Perf', concurrency: 8, tpotP50Ms: 19, failed: null },
  'guidellm.json': { concurrency: 8, tpotP50Ms: 19, failed: 0 },
  'guidellm-0.3.csv': { concurrency: 8, ttftP95Ms: 300, tpotP50Ms: 19 },
  'guidellm-0.4.csv': { concurrency: null, meanConcurrency: 7.9, ttftP95Ms: 300, tpotP50Ms: 19 },
  'guidellm-0.3-console.txt': { concurrency: 8, meanConcurrency: 7.9, tpotP50Ms: 19, completed: 80, failed: 1 },
  'guidellm-0.4-console.txt': {
    concurrency: null,
    meanConcurrency: 7.9,
    ttftP95Ms: 300,
    ttftP99Ms: null,
    failed: null,
  },
  'llmperf.json': { concurrency: 8, tpotP50Ms: null, failed: 0 },
  'llmperf-console.txt': { concurrency: null, meanConcurrency: 7.9, tpotP50Ms: null, failed: 0 },
  'probe.json': { concurrency: 8, meanConcurrency: 7.9, tpotP50Ms: 19, failed: 0 },
};
