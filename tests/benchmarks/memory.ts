import { startApp } from '../support/server-process';
import { residentMb } from './api';
import { variedScenarios } from './scenarios';
import { row } from './timing';

const PLANS = 5000;
const HEAP_MB = 400;

/** A cache with no bound ends this server, because no two plans are alike. */
export async function benchMemory() {
  const app = await startApp({ env: { NODE_OPTIONS: `--max-old-space-size=${HEAP_MB}` } });
  let [answered, peakMb] = [0, 0];
  for (const scenario of variedScenarios(PLANS)) {
    const body = JSON.stringify(scenario);
    const response = await fetch(`${app.url}/api/v1/plan`, { method: 'POST', body }).catch(() => null);
    if (!response?.ok) break;
    await response.arrayBuffer();
    if (++answered % 100 === 0) peakMb = Math.max(peakMb, residentMb(app.pid));
  }
  app.stop();
  const measured = `${answered} answered, ${peakMb.toFixed(0)} MB resident`;
  return [row(`Varied plans under a ${HEAP_MB} MB heap`, measured, `${PLANS} answered`, answered === PLANS)];
}
