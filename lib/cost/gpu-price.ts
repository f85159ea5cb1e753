import { boundedCache, oncePer } from '../base/cache';
import { unique } from '../base/collections';
import { formatDate, formatList } from '../base/format';
import { GPUS, gpuById } from '../catalog/catalog';
import { PRICE_LIST, providerName } from '../catalog/price-lists';
import { GPUS_PER_MACHINE } from '../performance/server';
import type { Prices } from '../scenario/prices';
import type { Scenario } from '../scenario/schema';
import type { Replica } from './bill';
import { carriedList, offersBehind, smallestMachineGpus, todaysRate } from './list-rate';
import { chosenWayOf, ownedUsdPerGpuHour, serverOf, smallestServerGpus } from './ownership';

export interface GpuPrice
  extends Pick<Replica, 'usdPerGpuHour' | 'gpusPerMachine' | 'smallestMachineGpus' | 'upkeepHoursPerMachine'> {
  /** Where the price comes from, in words. */
  basis: string;
  /** The day of a list price. */
  date: string | null;
}

/** A provider may sell one GPU in machines of several sizes, so the price depends on the size of a replica. Null if none holds it. */
export type Tariff = (gpusPerReplica: number) => GpuPrice | null;

/** A replica spans machines only if they are the largest, which have the network for it, or part of one linked rack. */
const holds = (gpu: string, machineGpus: number, gpusPerReplica: number): boolean =>
  machineGpus >= Math.min(gpusPerReplica, GPUS_PER_MACHINE) || (gpuById(gpu).fastLinkGpus ?? 0) > GPUS_PER_MACHINE;

/** A rental by the single GPU says nothing of the machine. */
const ifRentable = (gpu: string, price: GpuPrice, gpusPerReplica: number): GpuPrice | null =>
  price.gpusPerMachine === 1 || holds(gpu, price.gpusPerMachine, gpusPerReplica) ? price : null;

/** A rate that a link carries is credited to today's offers only if they still ask the same. */
function creditFor(gpu: string, prices: Prices, gpusPerMachine: number, isToday: boolean) {
  const offers = isToday ? offersBehind(gpu, prices, gpusPerMachine) : [];
  const listDate = isToday ? PRICE_LIST.date : (carriedList(prices)?.date ?? PRICE_LIST.date);
  const [date = listDate] = offers.map((offer) => offer.date ?? listDate).sort();
  const sources = unique(offers.map(({ source }) => source ?? PRICE_LIST.source.name));
  const seller = prices.provider === null ? 'median' : providerName(prices.provider);
  const billing = prices.billing === 'reserved' ? 'one-year' : prices.billing;
  return {
    basis: `${seller} ${billing} rate, ${formatDate(date)}, ${formatList(sources) || PRICE_LIST.source.name}`,
    date,
  };
}

function listTariffOf(gpu: string, prices: Prices): Tariff | null {
  const today = todaysRate(gpu, prices);
  const { [gpu]: rate = today } = carriedList(prices)?.gpuHourUsd ?? {};
  const isToday = JSON.stringify(rate) === JSON.stringify(today);
  // Whole-number keys come out in rising order.
  const machines = Object.entries(typeof rate === 'number' ? { 1: rate } : (rate ?? {})).map(
    ([size, usdPerGpuHour]) => {
      const gpusPerMachine = size === '1' ? smallestMachineGpus(gpu, prices) : Number(size);
      return { usdPerGpuHour, gpusPerMachine, ...creditFor(gpu, prices, gpusPerMachine, isToday) };
    },
  );
  const largest = machines.at(-1);
  if (!largest) return null;
  return (gpus) => machines.find(({ gpusPerMachine }) => gpusPerMachine >= gpus) ?? ifRentable(gpu, largest, gpus);
}

const tariffsAt = oncePer((_prices: Prices) => boundedCache<Tariff | null>(GPUS.length));

/** The price that applies unless the user types one. Null when the chosen provider, or everyone, lacks the GPU. */
export const listPriceOf = (gpu: string, { prices }: Scenario): Tariff | null =>
  tariffsAt(prices)(gpu, () => listTariffOf(gpu, prices));

function rentPriceOf(gpu: string, scenario: Scenario): Tariff | null {
  const { gpuHourUsd, gpusPerMachine } = scenario.prices;
  const usdPerGpuHour = gpuHourUsd[gpu];
  if (!usdPerGpuHour) return listPriceOf(gpu, scenario);
  return (gpus) => ifRentable(gpu, { usdPerGpuHour, gpusPerMachine, basis: 'your price', date: null }, gpus);
}

function ownedPriceOf(gpu: string, { ownership }: Scenario): Tariff | null {
  const server = serverOf(gpu, ownership);
  if (!server) return null;
  const price = {
    usdPerGpuHour: ownedUsdPerGpuHour(server, ownership),
    gpusPerMachine: server.gpus,
    smallestMachineGpus: smallestServerGpus(gpu, ownership),
    upkeepHoursPerMachine: ownership.upkeepHoursPerServer,
    basis: 'owned: capital, power, space and support',
    date: null,
  };
  return (gpusPerReplica) => (holds(gpu, server.gpus, gpusPerReplica) ? price : null);
}

export const priceOf = (gpu: string, scenario: Scenario, way = chosenWayOf(scenario)): Tariff | null =>
  (way === 'owned' ? ownedPriceOf : rentPriceOf)(gpu, scenario);
