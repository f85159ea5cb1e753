import { Pool } from 'undici';
import { tokenFor } from '@/lib/link/link';
import { parseScenario } from '@/lib/scenario/parse';
import { healthRow } from './health';
import { row } from './timing';

const CLIENTS = 50;
const SECONDS = 15;

/** A scenario of its own for each request, so that no picture comes from the cache. */
const imageOf = (n) => ({
  method: 'GET',
  path: `/api/v1/image?s=${tokenFor(parseScenario({ traffic: { outputTokensPerMonth: 3e9 + n } }))}`,
});

/** The clients are rude: they ask again at once, whatever `Retry-After` says. */
export async function benchImages(url) {
  const pool = new Pool(url, { connections: CLIENTS });
  await (await pool.request(imageOf(-1))).body.dump({ limit: 1e6 });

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
  const clients = Promise.all(Array.from({ length: CLIENTS }, keepAsking));
  const health = await healthRow(url, `${CLIENTS} clients ask for images`, clients);
  await pool.close();

  const { drawn, refused, failed } = tally;
  return [
    health,
    row('Images: drawn, refused, failed', `${drawn}, ${refused}, ${failed}`, 'none failed', drawn > 0 && failed === 0),
  ];
}
