import priceList from '../../data/gpu-prices.json';
import { unique } from '../base/collections';
import type { PriceList } from './schema';

export const PRICE_LIST = priceList as PriceList;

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
);

export const providerName = (id: string): string => PROVIDER_NAMES.get(id) ?? id.charAt(0).toUpperCase() + id.slice(1);

export const GPU_PROVIDERS = unique(PRICE_LIST.offers.map(({ provider }) => provider))
  .sort()
  .map((id) => ({ id, name: providerName(id) }));
