import { GPUS } from '../catalog/catalog';
import { CLOSED_MODELS } from '../catalog/closed-list';
import { HOSTED_PROVIDERS } from '../catalog/hosted-list';
import { GPU_PROVIDERS, PRICE_LIST } from '../catalog/price-lists';
import type { Prices } from '../scenario/prices';
import type { Scenario } from '../scenario/schema';
import { closedOfferOf } from './closed-price';
import { frozenHostedPrice } from './hosted-price';
import { carriedList, termDiscountsOf, todaysRate } from './list-rate';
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
    termDiscounts: termDiscountsOf(prices),
  };
}

/** Writes into a scenario each list price that it relies on, so that later lists cannot change what its link says. */
export function withFrozenPrices(scenario: Scenario): Scenario {
  const { prices, ownership } = scenario;
  const gpus = scenario.gpus ?? GPUS.map(({ id }) => id);
  return {
    ...scenario,
    prices: {
      ...prices,
      listed: frozenList(gpus, prices),
      listedHosted: frozenHostedPrice(scenario),
      listedClosed: closedOfferOf(prices),
    },
    ownership: { ...ownership, listed: frozenServers(gpus, ownership) },
  };
}

/** Drops the prices that a link carried, and the choice of a seller that today's lists lack. */
export function withNewestPrices(scenario: Scenario): Scenario {
  const { prices, ownership } = scenario;
  const ifListed = (id: string | null, rows: readonly { id: string }[]) =>
    rows.some((row) => row.id === id) ? id : null;
  return {
    ...scenario,
    prices: {
      ...prices,
      listed: null,
      listedHosted: null,
      listedClosed: null,
      provider: ifListed(prices.provider, GPU_PROVIDERS),
      hostedProvider: ifListed(prices.hostedProvider, HOSTED_PROVIDERS),
      closedModel: ifListed(prices.closedModel, CLOSED_MODELS),
    },
    ownership: { ...ownership, listed: {} },
  };
}
