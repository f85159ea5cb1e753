import hostedList from '../../data/hosted-prices.json';
import type { HostedList } from './price-schema';

export const HOSTED_LIST: HostedList = hostedList;

export const HOSTED_PROVIDERS = Object.entries(HOSTED_LIST.providers).map(([id, name]) => ({ id, name }));

export const hostedProviderName = (provider: string): string =>
  HOSTED_PROVIDERS.find(({ id }) => id === provider)?.name ?? provider;
