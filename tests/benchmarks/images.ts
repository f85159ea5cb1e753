import { setTimeout as sleep } from 'node:timers/promises';
import { Client, Pool } from 'undici';
import { tokenFor } from '@/lib/link/link';
import { parseScenario } from '@/lib/scenario/parse';
import { row } from './timing';

const CLIENTS = 50;
const SECONDS = 15;
const TARGET_MS = 1000;

/** A scenario of its own for each request, so that no picture comes from the cache. */
const imageOf = (n) => ({
  method: 'GET',
  path: `/api/v1/image?s=${tokenFor(parseScenario({ traffic: { outputTokensPerMonth: 3e9 + n } }))}`,
});

/** On a new connection, as a load balancer asks. A failure takes for ever. */
async function healthMs(url) {
  const client = new Client(url);
  const start = performance.now();
  const response = await client.request({ method: 'GET', path: '/api/health' }).catch(() => null);
  await response?.body.dump();
  const ms = performance.now() - start;
  await client.close();
  return response?.statusCode === 200 ? ms : Infinity;
}

/** The clients are rude: they ask again at once, whatever `Retry-After` says. */
export async function benchImages(url) {
  const pool = new Pool(url, { connections: CLIENTS });
  await (await pool.request(imageOf(-1))).body.dump({ limit: 1e6 });
  const idleMs = await healthMs(url);

  const end = performance.now() + SECONDS * 1000;
  const tally = { sent: 0, drawn: 0, refused: 0, failed: 0 };
  async function keepAsking() {
    while (performance.now() < end) {
      const response = await pool.request(imageOf(tally.sent++)).catch(() => null);
      await response?.body.dump({ limit: 1e6 });
      if (response?.statusCode === 200) tally.drawn++;
      else if (response?.statusCode === 503 && response.headers['retry-after']) tally.refused++;
      else tally.failed++;
    }
  }
  const clients = Array.from({ length: CLIENTS }, keepAsking);
  let slowestMs = 0;
  while (performance.now() < end) {
    await sleep(100);
    slowestMs = Math.max(slowestMs, await healthMs(url));
  }
  await Promise.all(clients);
  await pool.close();

  const { drawn, refused, failed } = tally;
  return [
    row(
      `Health check while ${CLIENTS} clients ask for images, slowest`,
      `${slowestMs.toFixed(0)} ms (${idleMs.toFixed(0)} idle)`,
      `${TARGET_MS} ms`,
      slowestMs < TARGET_MS,
    ),
    row('Images: drawn, refused, failed', `${drawn}, ${refused}, ${failed}`, 'none failed', drawn > 0 && failed === 0),
  ];
}
