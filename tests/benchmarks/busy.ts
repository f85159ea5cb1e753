import { MODELS } from '@/lib/catalog/catalog';
import { linkTo } from '@/lib/link/link';
import { parseScenario } from '@/lib/scenario/parse';
import { healthRow } from './health';
import { NEARLY_FREE_GPUS } from './scenarios';

/** Single requests that once held up every other. */
export async function benchBusy(url) {
  async function ask(path, scenario?) {
    const response = await fetch(url + path, scenario && { method: 'POST', body: JSON.stringify(scenario) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${path} answered ${response.status}: ${text}`);
  }
  // The first call of a route loads its code and the data.
  await Promise.all([ask('/'), ask('/api/v1/plan', {}), ask('/api/v1/compare', {})]);
  const everyModel = { compareWith: MODELS.map(({ id }) => id), budgetUsdPerMonth: 50_000 };
  const link = linkTo(parseScenario({ ...NEARLY_FREE_GPUS, traffic: { inputTokens: 700 } }));
  return [
    await healthRow(url, 'every model is compared', ask('/api/v1/compare', everyModel)),
    await healthRow(url, 'nearly free GPUs are planned', ask('/api/v1/plan', NEARLY_FREE_GPUS)),
    await healthRow(url, 'their page is drawn', ask(link)),
  ];
}
