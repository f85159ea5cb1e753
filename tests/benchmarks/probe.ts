import { type ChildProcess, fork } from 'node:child_process';
import { join } from 'node:path';
import { renderTable } from '@/cli/output';
import { formatNumber, formatPercent } from '@/lib/base/format';
import type { Figures, Job } from './probe-client';
import { measureRate } from './probe-rate';

const LOAD = { streams: 512, outputTokens: 250 };
const TOKEN_MS = 20;
const ROUNDS = 3;

const REQUESTS_PER_S = 200;

const MAX_RATE_GAP = 0.03;
const MAX_THROUGHPUT_GAP = 0.03;
const MAX_RSS_MB = 300;
const MAX_MEMORY_GROWTH = 0.15;

const start = (file: string, argument: object) =>
  fork(join(import.meta.dirname, file), [JSON.stringify(argument)], { execArgv: [...process.execArgv, '--expose-gc'] });

const answerOf = <Answer>(child: ChildProcess) =>
  new Promise<Answer>((resolve, reject) => {
    child.once('message', (message) => resolve(message as Answer));
    child.once('close', (code) => reject(new Error(`A benchmark process left with code ${code}`)));
  });

const mock = start('../support/mock-engine-process.ts', { firstTokenMs: TOKEN_MS, tokenMs: TOKEN_MS });
const url = await answerOf<string>(mock);
const measure = (client: Job['client'], rounds: number) =>
  answerOf<Figures>(start('probe-client.ts', { ...LOAD, url, client, rounds } satisfies Job));

console.log(`${LOAD.streams} streams at ${1000 / TOKEN_MS} tok/s each. This takes about four minutes.`);
const drained = await measure('drain', ROUNDS);
const short = await measure('probe', ROUNDS);
const long = await measure('probe', 10 * ROUNDS);
const arrivals = await measureRate(url, REQUESTS_PER_S, { inputTokens: 922, outputTokens: 100 });
mock.disconnect();

const rows = Object.entries({ 'Drain only': drained, Probe: short, 'Probe, 10 times as long': long });
const cells = rows.map(([name, row]) => [
  name,
  ...[row.outputTokPerS, row.peakRssMb, row.liveHeapMb].map(formatNumber),
]);
console.log(renderTable(['Client', 'tok/s', 'Peak RSS, MB', 'Live heap, MB'], cells));
console.log(
  `Asked for ${REQUESTS_PER_S} requests/s, and ${arrivals.requestsPerS.toFixed(1)} finished. TTFT from the due time was ${formatNumber(arrivals.ttftP50Ms)} ms at p50 and ${formatNumber(arrivals.ttftP99Ms)} ms at p99, of which ${TOKEN_MS} is the mock's.`,
);

const targets = [
  ['Rate gap', Math.abs(arrivals.requestsPerS / REQUESTS_PER_S - 1), MAX_RATE_GAP, formatPercent],
  ['Throughput gap', Math.abs(short.outputTokPerS / drained.outputTokPerS - 1), MAX_THROUGHPUT_GAP, formatPercent],
  ['Peak RSS, MB', Math.max(short.peakRssMb, long.peakRssMb), MAX_RSS_MB, formatNumber],
  ['Live heap growth', (long.liveHeapMb ?? Infinity) / (short.liveHeapMb ?? 0) - 1, MAX_MEMORY_GROWTH, formatPercent],
] as const;
for (const [name, value, limit, format] of targets) {
  console.log(`${value <= limit ? 'met   ' : 'MISSED'} ${name}: ${format(value)} (limit ${format(limit)})`);
  if (value > limit) process.exitCode = 1;
}
