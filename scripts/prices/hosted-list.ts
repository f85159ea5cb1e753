import { type HostedList, hostedListSchema } from '@/lib/catalog/price-schema';
import type { Listing } from './hosted-feed';
import { isSamePrice, pairUsd } from './rate-card';

export const SOURCE = { name: 'genai-prices', url: 'https://github.com/pydantic/genai-prices', licence: 'MIT' };

const sorted = <Value>(record: Record<string, Value>): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));

function storedCheckDate({ model, provider, rates }: Listing, { offers }: HostedList): string | undefined {
  const stored = offers[model]?.[provider];
  return isSamePrice(stored, rates) ? stored?.checked : undefined;
}

/** Each provider's cheapest listing of each model. */
export function hostedListOf(listings: Listing[], date: string, current: HostedList): HostedList {
  const providers = { ...current.providers };
  const offers: HostedList['offers'] = {};
  for (const listing of listings) {
    const { model, provider, providerName, rates, checked = storedCheckDate(listing, current) } = listing;
    const known = offers[model]?.[provider];
    if (!known || pairUsd(rates) < pairUsd(known)) {
      offers[model] = sorted({ ...offers[model], [provider]: { ...rates, checked } });
    }
    providers[provider] = providerName ?? providers[provider] ?? provider.charAt(0).toUpperCase() + provider.slice(1);
  }
  return hostedListSchema.parse({ date, source: SOURCE, providers: sorted(providers), offers: sorted(offers) });
}
