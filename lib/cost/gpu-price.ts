import { groupBy, minBy, unique } from '../base/collections';
import { formatDate } from '../base/format';
import { median } from '../base/statistics';
import type { BillingKind } from '../catalog/billing';
import { GPUS } from '../catalog/catalog';
import { PRICE_LIST, providerName } from '../catalog/price-lists';
import type { PriceList } from '../catalog/schema';
import { GPUS_PER_MACHINE } from '../performance/unit-costs';
import type { Prices } from '../scenario/prices';
import type { Scenario } from '../scenario/schema';
import { ownedUsdPerGpuHour, serverOf, smallestServerGpus } from './ownership';

export interface GpuPrice {
  usdPerGpuHour: number;
  /** GPUs come in lots of this many. */
  gpusPerMachine: number;
  smallestMachineGpus?: number;
  /** Where the price comes from, in words. */
  basis: string;
  /** The day of a list price. */
  date: string | null;
}

/** A provider may sell one GPU in machines of several sizes, so the price depends on the size of a replica. Null if none holds it. */
export type Tariff = (gpusPerReplica: number) => GpuPrice | null;

/** Only the largest machines have the network for a replica that spans several. */
const holds = (machineGpus: number, gpusPerReplica: number): boolean =>
  machineGpus >= Math.min(gpusPerReplica, GPUS_PER_MACHINE);

/** A rental by the single GPU says nothing of the machine. */
const ifRentable = (price: GpuPrice, gpusPerReplica: number): GpuPrice | null =>
  price.gpusPerMachine === 1 || holds(price.gpusPerMachine, gpusPerReplica) ? price : null;

type Offers = PriceList['offers'];
type ListedRate = NonNullable<Prices['listed']>['gpuHourUsd'][string];

const OFFERS_BY_GPU = groupBy(PRICE_LIST.offers, (offer) => offer.gpu);

export const offersFor = (gpu: string, billing: BillingKind): Offers =>
  OFFERS_BY_GPU.get(gpu)?.filter((offer) => offer.billing === billing) ?? [];

const SELLERS = new Map(
  GPUS.map(({ id }) => [id, unique(offersFor(id, 'on-demand').map(({ provider }) => provider)).length]),
);

export const sellersOf = (gpu: string): number => SELLERS.get(gpu) ?? 0;

const cheapestRate = (offers: Offers): number => Math.min(...offers.map((offer) => offer.usdPerGpuHour));

/** The median of each provider's cheapest rate, to the cent. */
export function medianRate(offers: Offers): number | null {
  const rate = median([...groupBy(offers, (offer) => offer.provider).values()].map(cheapestRate));
  return rate === null ? null : Math.round(rate * 100) / 100;
}

/** By GPU and billing kind. Every plan and every link reads them. */
const MEDIAN_RATES = new Map(
  [...groupBy(PRICE_LIST.offers, ({ gpu, billing }) => `${gpu}/${billing}`)].map(([key, same]) => [
    key,
    medianRate(same),
  ]),
);

export function todaysRate(gpu: string, { provider, billing }: Prices): ListedRate {
  if (provider === null) return MEDIAN_RATES.get(`${gpu}/${billing}`) ?? null;
  const bySize = groupBy(
    offersFor(gpu, billing).filter((offer) => offer.provider === provider),
    (offer) => offer.gpusPerMachine ?? 1,
  );
  return bySize.size === 0 ? null : Object.fromEntries([...bySize].map(([size, same]) => [size, cheapestRate(same)]));
}

export const carriedList = ({ listed, provider, billing }: Prices): Prices['listed'] =>
  listed?.provider === provider && listed.billing === billing ? listed : null;

/** An offer with a source and a date of its own, if none of those behind a price is from the list's feed. */
function originOf(gpu: string, { provider, billing }: Prices): Partial<Offers[number]> {
  const offers = offersFor(gpu, billing).filter((offer) => provider === null || offer.provider === provider);
  return (offers.every(({ source }) => source) && minBy(offers, (offer) => [offer.usdPerGpuHour])) || {};
}

/** The price that applies unless the user types one. Null when the chosen provider, or everyone, lacks the GPU. */
export function listPriceOf(gpu: string, { prices }: Scenario): Tariff | null {
  const carried = carriedList(prices);
  const carriedRate = carried?.gpuHourUsd[gpu];
  const rate = carriedRate === undefined ? todaysRate(gpu, prices) : carriedRate;
  const { source = PRICE_LIST.source.name, date: seen } = originOf(gpu, prices);
  const date = seen ?? (carried && carriedRate !== undefined ? carried.date : PRICE_LIST.date);
  const seller = prices.provider === null ? 'median' : providerName(prices.provider);
  const basis = `${seller} ${prices.billing} rate, ${formatDate(date)}, ${source}`;
  // Whole-number keys come out in rising order.
  const machines = Object.entries(typeof rate === 'number' ? { 1: rate } : (rate ?? {})).map(
    ([size, usdPerGpuHour]): GpuPrice => ({ usdPerGpuHour, gpusPerMachine: Number(size), basis, date }),
  );
  const largest = machines.at(-1);
  if (!largest) return null;
  return (gpusPerReplica) =>
    machines.find(({ gpusPerMachine }) => gpusPerMachine >= gpusPerReplica) ?? ifRentable(largest, gpusPerReplica);
}

export function rentPriceOf(gpu: string, scenario: Scenario): Tariff | null {
  const { gpuHourUsd, gpusPerMachine } = scenario.prices;
  const usdPerGpuHour = gpuHourUsd[gpu];
  if (!usdPerGpuHour) return listPriceOf(gpu, scenario);
  return (gpus) => ifRentable({ usdPerGpuHour, gpusPerMachine, basis: 'your price', date: null }, gpus);
}

export function ownedPriceOf(gpu: string, { ownership }: Scenario): Tariff | null {
  const server = serverOf(gpu, ownership);
  if (!server) return null;
  const price = {
    usdPerGpuHour: ownedUsdPerGpuHour(server, ownership),
    gpusPerMachine: server.gpus,
    smallestMachineGpus: smallestServerGpus(gpu, ownership),
    basis: 'owned, all costs included',
    date: null,
  };
  return (gpusPerReplica) => (holds(server.gpus, gpusPerReplica) ? price : null);
}

export const priceOf = (gpu: string, scenario: Scenario): Tariff | null =>
  (scenario.ownership.isChosen ? ownedPriceOf : rentPriceOf)(gpu, scenario);
