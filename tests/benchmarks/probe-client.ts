import { request } from 'node:http';
import { parseEndpoint } from '@/lib/probe/endpoint';
import { parseProbeSettings } from '@/lib/probe/parse-settings';
import type { ProbeEvent } from '@/lib/probe/result';
import { openConnection } from '@/server/probe/connection';
import { runProbe } from '@/server/probe/run-probe';

// One client of the probe benchmark. Each has a process to itself, so that its memory is its own.

export interface Job {
  client: 'probe' | 'drain';
  url: string;
  streams: number;
  rounds: number;
  outputTokens: number;
}

export interface Figures {
  outputTokPerS: number;
  peakRssMb: number;
  /** What survives a full collection in the last round. Peak RSS also counts garbage that V8 has not yet collected. */
  liveHeapMb: number | null;
}

const INPUT_TOKENS = 922;

let liveHeapMb: number | null = null;

function measureLiveHeapMb(): number {
  if (!gc) throw new Error('This needs node --expose-gc.');
  gc();
  return process.memoryUsage().heapUsed / 1e6;
}

async function probe({ url, streams, rounds, outputTokens }: Job): Promise<number> {
  const load = { concurrency: [streams], requestsPerLevel: streams * rounds };
  const settings = parseProbeSettings({ model: 'mock', inputTokens: INPUT_TOKENS, outputTokens, ...load });
  const connection = await openConnection(parseEndpoint({ url }));
  function onEvent(event: ProbeEvent): void {
    const answered = event.type === 'progress' ? (event.progress.level?.answered ?? 0) : 0;
    if (answered >= streams * (rounds - 1)) liveHeapMb ??= measureLiveHeapMb();
  }
  const [run] = (await runProbe(connection, settings, { onEvent }).finally(connection.close)).runs;
  if (!run?.outputTokPerS || run.failed > 0) throw new Error(`The probe failed: ${JSON.stringify(run)}`);
  for (const { message } of run.warnings) console.log(message);
  return run.outputTokPerS;
}

/** The least that a client can do: ask for the same streams and throw the bytes away. */
async function drain({ url, streams, rounds, outputTokens }: Job): Promise<number> {
  const messages = [{ role: 'user', content: 'word '.repeat(INPUT_TOKENS) }];
  const drainOne = (tokens: number) =>
    new Promise((resolve, reject) => {
      request(`${url}/chat/completions`, { method: 'POST' }, (reply) => reply.on('end', resolve).resume())
        .on('error', reject)
        .end(JSON.stringify({ messages, max_tokens: tokens, stream: true, stream_options: { include_usage: true } }));
    });
  const onEveryStream = (work: () => Promise<unknown>) => Promise.all(Array.from({ length: streams }, work));

  await onEveryStream(() => drainOne(8));
  const startedAtMs = performance.now();
  await onEveryStream(async () => {
    for (let round = 0; round < rounds; round++) await drainOne(outputTokens);
  });
  return (streams * rounds * outputTokens * 1000) / (performance.now() - startedAtMs);
}

const job: Job = JSON.parse(process.argv[2] ?? '');
const outputTokPerS = await (job.client === 'probe' ? probe : drain)(job);
const figures: Figures = { outputTokPerS, peakRssMb: (process.resourceUsage().maxRSS * 1024) / 1e6, liveHeapMb };
process.send?.(figures, () => process.exit());
