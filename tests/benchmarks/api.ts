import { execFileSync } from 'node:child_process';
import { Pool } from 'undici';
import { median } from '@/lib/base/statistics';
import { parseScenario } from '@/lib/scenario/parse';
import { planToday } from '@/server/plan-today';
import { medianMs, row } from './timing';

const CONNECTIONS = 50;
const SLICE_SECONDS = 10;
/** The plan, its JSON and the server's own work take about half of this. Savings, break-evens and the forecast take the rest. */
const TARGET_PLANS = 5;

/** Every GPU, and a shape of its own for each request, so that nothing can be answered from a cache. */
const scenarioOf = (n) => ({
  model: 'gpt-oss-120b',
  traffic: { outputTokensPerMonth: 3e9 + n, inputTokens: 1000 + (n % 600) },
});

export const residentMb = (pid) =>
  Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;

async function load(pool, seconds, requestOf) {
  const start = performance.now();
  const tally = { sent: 0, errors: 0 };
  async function keepSending() {
    while (performance.now() - start < seconds * 1000) {
      const response = await pool.request(requestOf(tally.sent++)).catch(() => null);
      await response?.body.dump({ limit: 1e7 });
      if (response?.statusCode !== 200) tally.errors++;
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, keepSending));
  return { errors: tally.errors, msEach: (performance.now() - start) / tally.sent };
}

export async function benchApi({ url, pid }) {
  const pool = new Pool(url, { connections: CONNECTIONS });
  const empty = () => ({ method: 'GET', path: '/api/health' });
  const post = (n) => ({
    method: 'POST',
    path: '/api/v1/plan',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(scenarioOf(n)),
  });

  await load(pool, 3, empty);
  const emptyMs = (await load(pool, SLICE_SECONDS, empty)).msEach;
  await load(pool, SLICE_SECONDS, post);
  const scenarios = Array.from({ length: 600 }, (_, n) => parseScenario(scenarioOf(n)));
  const timePlan = () => medianMs({ planMs: (round) => planToday(scenarios[round % scenarios.length]) }, 100);
  const slices = [];
  // The plan is timed beside each slice, because a shared machine's speed drifts.
  for (let second = 0; second < 60; second += SLICE_SECONDS)
    slices.push({ ...(await load(pool, SLICE_SECONDS, post)), mb: residentMb(pid), ...timePlan() });
  await pool.close();

  const requestMs = median(slices.map(({ msEach }) => msEach));
  const plans = median(slices.map(({ msEach, planMs }) => (msEach - emptyMs) / planMs));
  const errors = slices.reduce((total, slice) => total + slice.errors, 0);
  const [early, late] = [slices.slice(0, 3), slices.slice(3)].map((half) => median(half.map(({ mb }) => mb)));
  return [
    row('API, 50 connections for a minute: errors', String(errors), '0', errors === 0),
    row(
      'API: memory, first half to second',
      `${early.toFixed(0)} to ${late.toFixed(0)} MB`,
      'within 10%',
      late <= early * 1.1,
    ),
    row(
      'API: a request, beyond an empty route',
      `${requestMs.toFixed(1)} ms, ${plans.toFixed(1)} plans`,
      `${TARGET_PLANS} plans`,
      plans <= TARGET_PLANS,
    ),
  ];
}
