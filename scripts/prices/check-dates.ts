import { parse } from 'yaml';
import { unique } from '@/lib/base/collections';
import { InputError } from '@/lib/base/input-error';
import { readText } from './files';
import { type Listing, readHostedFeed } from './hosted-feed';
import { isSamePrice } from './rate-card';

async function readProviderFile(folder: string, seller: string, date: string): Promise<Listing[]> {
  const name = `${seller}.yml`;
  try {
    return readHostedFeed([parse(await readText(`${folder}/${name}`))], date);
  } catch (cause) {
    throw new InputError(`${name} cannot be read`, { cause });
  }
}

/**
 * The published feed drops `prices_checked`, which the files that it is built from hold.
 * A date counts only for the price that stands beside it there.
 */
export async function checkDatesIn(folder: string, listings: Listing[], date: string): Promise<Listing[]> {
  // Hugging Face's entries are generated, and nobody checks them.
  const sellers = unique(listings.flatMap(({ seller, providerName }) => (providerName ? seller : [])));
  const originals = (await Promise.all(sellers.map((seller) => readProviderFile(folder, seller, date)))).flat();
  return listings.map((listing) => ({
    ...listing,
    checked: originals.find(
      ({ seller, id, rates }) => seller === listing.seller && id === listing.id && isSamePrice(rates, listing.rates),
    )?.checked,
  }));
}
