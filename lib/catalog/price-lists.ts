import priceList from '../../data/gpu-prices.json';
import termDiscounts from '../../data/term-discounts.json';
import { groupBy, unique } from '../base/collections';
import type { BillingKind } from './billing';
import type { PriceList, TermDiscount } from './price-schema';

export const PRICE_LIST = priceList as PriceList;

export type GpuOffer = PriceList['offers'][number];

/** The lengths of commitment that providers list. `reserved` billing is the first. */
export const TERMS_IN_MONTHS = [12, 36] as const;

/** A discount is published less often than a rate, so it is taken off the provider's current one. */
function termOffersOf(offer: GpuOffer): GpuOffer[] {
  const discount = (termDiscounts as TermDiscount[]).find(
    ({ provider, gpu, instance = offer.instance }) =>
      provider === offer.provider && gpu === offer.gpu && instance === offer.instance,
  );
  if (!discount || offer.billing !== 'on-demand') return [];
  return Object.entries(discount.byMonths).map(([months, share]) => ({
    ...offer,
    billing: 'reserved',
    termMonths: Number(months),
    usdPerGpuHour: Math.round(offer.usdPerGpuHour * (1 - share) * 1000) / 1000,
    source: `${offer.source ?? PRICE_LIST.source.name}, less a discount (${discount.source})`,
  }));
}

export const GPU_OFFERS = [...PRICE_LIST.offers, ...PRICE_LIST.offers.flatMap(termOffersOf)];

const OFFERS_BY_GPU = groupBy(GPU_OFFERS, (offer) => offer.gpu);

export interface Deal {
  /** Null is any. */
  provider: string | null;
  billing: BillingKind;
  termMonths?: number;
}

const termOf = ({ termMonths = TERMS_IN_MONTHS[0] }: Pick<Deal, 'termMonths'>): number => termMonths;

export const offersFor = (gpu: string, deal: Deal): GpuOffer[] =>
  (OFFERS_BY_GPU.get(gpu) ?? []).filter(
    (offer) =>
      offer.billing === deal.billing &&
      termOf(offer) === termOf(deal) &&
      offer.provider === (deal.provider ?? offer.provider),
  );

const PROVIDER_NAMES = new Map(
  [
    'AWS',
    'CoreWeave',
    'DataCrunch',
    'DigitalOcean',
    'GMI Cloud',
    'Hot Aisle',
    'Massed Compute',
    'OCI',
    'RunPod',
    'TensorDock',
  ].map((name) => [name.toLowerCase().replace(' ', ''), name]),
).set('gcp', 'Google Cloud');

export const providerName = (id: string): string => PROVIDER_NAMES.get(id) ?? id.charAt(0).toUpperCase() + id.slice(1);

export const GPU_PROVIDERS = unique(PRICE_LIST.offers.map(({ provider }) => provider))
  .sort()
  .map((id) => ({ id, name: providerName(id) }));
