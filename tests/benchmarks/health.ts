import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from 'undici';
import { row } from './timing';

const TARGET_MS = 1000;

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

/** The slowest health check until `work` is done. */
export async function healthRow(url, what, work) {
  const done = work.then(() => true);
  let slowestMs = 0;
  do slowestMs = Math.max(slowestMs, await healthMs(url));
  while (!(await Promise.race([done, sleep(50, false)])));
  return row(
    `Slowest health check while ${what}`,
    `${slowestMs.toFixed(0)} ms`,
    `${TARGET_MS} ms`,
    slowestMs < TARGET_MS,
  );
}
