import priceList from '../../data/gpu-prices.json';
import type { PriceList } from '../catalog/schema';
import { groupBy } from '../collections';
import { formatDate } from '../format';
import type { Scenario } from '../scenario/schema';
import { median } from '../statistics';

export const PRICE_LIST: PriceList = priceList;

export interface GpuPrice {
  usdPerGpuHour: number;
  /** GPUs come in lots of this many. */
  gpusPerMachine: number;
  /** Where the price comes from, in words. */
  basis: string;
}

/** The median of each provider's cheapest on-demand rate, to the cent. */
function medianRate(offers: PriceList['offers']): number | null {
  const onDemand = offers.filter((offer) => offer.billing === 'on-demand');
  const cheapest = [...groupBy(onDemand, (offer) => offer.provider).values()].map((own) =>
    Math.min(...own.map((offer) => offer.usdPerGpuHour)),
  );
  const rate = median(cheapest);
  return rate === null ? null : Math.round(rate * 100) / 100;
}

const LIST_RATES = new Map(
  [...groupBy(PRICE_LIST.offers, (offer) => offer.gpu)].map(([gpu, offers]) => [gpu, medianRate(offers)]),
);

/** The price that applies unless the user types one. Null when nobody lists the GPU. */
export function listPriceOf(gpu: string, { prices }: Scenario): GpuPrice | null {
  const frozenRate = prices.listed?.gpuHourUsd[gpu];
  const usdPerGpuHour = frozenRate ?? LIST_RATES.get(gpu);
  if (!usdPerGpuHour) return null;
  const date = frozenRate ? prices.listed?.date : PRICE_LIST.date;
  return {
    usdPerGpuHour,
    gpusPerMachine: 1,
    basis: `median on-demand rate, ${formatDate(date)}, ${PRICE_LIST.source.name}`,
  };
}

export function priceOf(gpu: string, scenario: Scenario): GpuPrice | null {
  const ownRate = scenario.prices.gpuHourUsd[gpu];
  return ownRate ? { usdPerGpuHour: ownRate, gpusPerMachine: 1, basis: 'your price' } : listPriceOf(gpu, scenario);
}

/** Writes today's list prices into a scenario, so that a later price list cannot change what its link says. */
export function withFrozenPrices(scenario: Scenario): Scenario {
  if (scenario.prices.listed) return scenario;
  const gpuHourUsd: Record<string, number> = {};
  for (const gpu of scenario.gpus ?? LIST_RATES.keys()) {
    const rate = LIST_RATES.get(gpu);
    if (rate && !scenario.prices.gpuHourUsd[gpu]) gpuHourUsd[gpu] = rate;
  }
  return { ...scenario, prices: { ...scenario.prices, listed: { date: PRICE_LIST.date, gpuHourUsd } } };
}
