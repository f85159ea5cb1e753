import { GPUS } from '../catalog/catalog';
import { PRICE_LIST } from '../catalog/price-lists';
import type { Prices } from '../scenario/prices';
import type { Scenario } from '../scenario/schema';
import { carriedList, todaysRate } from './gpu-price';
import { frozenHostedPrice } from './hosted-price';
import { frozenServers } from './ownership';

/** A GPU that joins an older link takes today's rate, under the older date. */
function frozenList(gpus: readonly string[], prices: Prices): Prices['listed'] {
  const carried = carriedList(prices);
  const today = gpus.filter((gpu) => !prices.gpuHourUsd[gpu]).map((gpu) => [gpu, todaysRate(gpu, prices)]);
  return {
    date: carried?.date ?? PRICE_LIST.date,
    provider: prices.provider,
    billing: prices.billing,
    gpuHourUsd: { ...Object.fromEntries(today), ...carried?.gpuHourUsd },
  };
}

/** Writes into a scenario each list price that it relies on, so that later lists cannot change what its link says. */
export function withFrozenPrices(scenario: Scenario): Scenario {
  const { prices, ownership } = scenario;
  const gpus = scenario.gpus ?? GPUS.map(({ id }) => id);
  return {
    ...scenario,
    prices: { ...prices, listed: frozenList(gpus, prices), listedHosted: frozenHostedPrice(scenario) },
    ownership: { ...ownership, listed: frozenServers(gpus, ownership) },
  };
}
