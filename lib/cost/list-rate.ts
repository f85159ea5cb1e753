import { boundedCache } from '../base/cache';
import { groupBy, minBy, unique } from '../base/collections';
import { median } from '../base/statistics';
import { GPUS } from '../catalog/catalog';
import { type Deal, type GpuOffer, offersFor, TERMS_IN_MONTHS } from '../catalog/price-lists';
import type { Prices } from '../scenario/prices';

// What today's list asks for a GPU, in the form that a link carries.

type CarriedList = NonNullable<Prices['listed']>;
export type ListedRate = CarriedList['gpuHourUsd'][string];

const knownOffers = boundedCache<readonly GpuOffer[]>(256);

/** Each provider's cheapest offer, cheapest first. Of two at one rate, the feed's is the fresher. */
export const cheapestOffersOf = (gpu: string, deal: Deal): readonly GpuOffer[] =>
  knownOffers(`${gpu} ${deal.provider} ${deal.billing} ${deal.termMonths}`, () =>
    [...groupBy(offersFor(gpu, deal), ({ provider }) => provider).values()]
      .flatMap(
        (offers) =>
          minBy(offers, (offer) => [offer.usdPerGpuHour, offer.source ? 1 : 0, offer.gpusPerMachine ?? 1]) ?? [],
      )
      .sort((a, b) => a.usdPerGpuHour - b.usdPerGpuHour),
  );

export const sellersOf = (gpu: string): number =>
  cheapestOffersOf(gpu, { provider: null, billing: 'on-demand' }).length;

const ratesOf = (offers: readonly GpuOffer[]): number[] => offers.map(({ usdPerGpuHour }) => usdPerGpuHour);

const exactMedian = (gpu: string, deal: Deal): number | null => median(ratesOf(cheapestOffersOf(gpu, deal)));

/** The median of each provider's cheapest rate, to the cent. */
export function medianRate(gpu: string, deal: Deal): number | null {
  const rate = exactMedian(gpu, deal);
  return rate === null ? null : Math.round(rate * 100) / 100;
}

export function todaysRate(gpu: string, deal: Deal): ListedRate {
  if (deal.provider === null) return medianRate(gpu, deal);
  const bySize = [...groupBy(offersFor(gpu, deal), (offer) => offer.gpusPerMachine ?? 1)];
  return bySize.length === 0
    ? null
    : Object.fromEntries(bySize.map(([size, same]) => [size, Math.min(...ratesOf(same))]));
}

/** The one or two offers in the middle of a median, or a provider's cheapest in a machine of this size. */
export function offersBehind(gpu: string, deal: Deal, gpusPerMachine: number): GpuOffer[] {
  if (deal.provider !== null) {
    const ofSize = offersFor(gpu, deal).filter((offer) => (offer.gpusPerMachine ?? 1) === gpusPerMachine);
    return [minBy(ofSize, ({ usdPerGpuHour }) => [usdPerGpuHour]) ?? []].flat();
  }
  const offers = cheapestOffersOf(gpu, deal);
  return offers.slice(Math.floor((offers.length - 1) / 2), Math.floor(offers.length / 2) + 1);
}

/** Of the sizes that these sellers state. */
export function smallestMachineGpus(gpu: string, deal: Deal): number {
  const sizes = unique(offersFor(gpu, deal).flatMap(({ gpusPerMachine }) => gpusPerMachine ?? []));
  return sizes.length > 0 ? Math.min(...sizes) : 1;
}

/**
 * By GPU and then by months, how far the rate for a commitment is below the rate on demand. Between providers it is one
 * median over the other, because a large cloud's own discount is off a much higher rate.
 */
export function todaysTermDiscounts(provider: string | null): NonNullable<CarriedList['termDiscounts']> {
  const byGpu = GPUS.flatMap(({ id }) => {
    const onDemand = exactMedian(id, { provider, billing: 'on-demand' });
    const byMonths = TERMS_IN_MONTHS.flatMap((termMonths) => {
      const deal = { provider, billing: 'reserved', termMonths } as const;
      const committed = exactMedian(id, deal);
      if (!onDemand || !committed || committed >= onDemand) return [];
      const share = Math.round((1 - committed / onDemand) * 1000) / 1000;
      return [[termMonths, { share, gpus: smallestMachineGpus(id, deal) }]];
    });
    return byMonths.length > 0 ? [[id, Object.fromEntries(byMonths)]] : [];
  });
  return Object.fromEntries(byGpu);
}

export const carriedList = ({ listed, provider, billing }: Prices): Prices['listed'] =>
  listed?.provider === provider && listed.billing === billing ? listed : null;

export const termDiscountsOf = (prices: Prices) =>
  carriedList(prices)?.termDiscounts ?? todaysTermDiscounts(prices.provider);
