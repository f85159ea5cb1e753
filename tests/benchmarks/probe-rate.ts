import { parseEndpoint } from '@/lib/probe/endpoint';
import { parseProbeSettings } from '@/lib/probe/parse-settings';
import { openConnection } from '@/server/probe/connection';
import { runProbe } from '@/server/probe/run-probe';

const SECONDS = 30;

/** Random arrivals at a server that keeps up, so any shortfall in the rate, or excess in TTFT, is the probe's own. */
export async function measureRate(
  url: string,
  requestsPerS: number,
  shape: { inputTokens: number; outputTokens: number },
) {
  const load = { arrivals: { requestsPerS }, requestsPerLevel: SECONDS * requestsPerS };
  const settings = parseProbeSettings({ model: 'mock', ...shape, ...load });
  const connection = await openConnection(parseEndpoint({ url }));
  const [run] = (await runProbe(connection, settings).finally(connection.close)).runs;
  if (!run?.requestsPerS || run.failed > 0) throw new Error(`The probe failed: ${JSON.stringify(run)}`);
  for (const { message } of run.warnings) console.log(message);
  return { ...run, requestsPerS: run.requestsPerS };
}
