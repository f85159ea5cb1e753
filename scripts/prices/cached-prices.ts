import { z } from 'zod';
import { readJson } from './files';
import type { Listing } from './hosted-feed';

/** `data/hosted-cached-prices.json`: cached prices that the feed lacks, each beside the prices that it was seen with. */
const cachedPricesSchema = z.array(
  z.object({ model: z.string(), provider: z.string(), input: z.number(), cachedInput: z.number(), output: z.number() }),
);

/** A cached price counts only while the feed's input and output prices are those that stood beside it. */
export async function withCachedPrices(listings: Listing[], path: string): Promise<Listing[]> {
  const seen = cachedPricesSchema.parse(await readJson(path));
  return listings.map((listing) => {
    const { model, provider, rates } = listing;
    const row = seen.find((each) => each.model === model && each.provider === provider);
    const applies = row?.input === rates.input && row.output === rates.output;
    return applies ? { ...listing, rates: { cachedInput: row.cachedInput, ...rates } } : listing;
  });
}
