import { existsSync } from 'node:fs';
import { z } from 'zod';
import { groupBy, unique } from '@/lib/base/collections';
import { InputError } from '@/lib/base/input-error';
import { readJson } from './files';
import type { Listing } from './hosted-feed';
import { keyOf } from './model-names';

/** `data/hosted-withdrawals.json`: the price feed's entries that are no longer served, by seller and then by model. */
const withdrawalsSchema = z.record(z.string(), z.record(z.string(), z.array(z.string())));
type Withdrawals = z.infer<typeof withdrawalsSchema>;

const liveFeedSchema = z.record(
  z.string(),
  z.object({ models: z.record(z.string(), z.object({ status: z.string().nullish() })) }),
);

/** Providers that models.dev knows by another id. */
const LIVE_FEED_IDS: Record<string, string> = {
  aws: 'amazon-bedrock',
  cloudflare: 'cloudflare-workers-ai',
  fireworks: 'fireworks-ai',
  novita: 'novita-ai',
  together: 'togetherai',
};

function mapGroups<Value>(listings: Listing[], field: 'seller' | 'model', of: (same: Listing[]) => Value) {
  return Object.fromEntries([...groupBy(listings, (listing) => listing[field])].map(([key, same]) => [key, of(same)]));
}

/** A listing is withdrawn when models.dev knows its provider, and lacks the model or marks it deprecated. */
export function withdrawalsIn(liveFeed: unknown, listings: Listing[]): Withdrawals {
  const parsed = liveFeedSchema.safeParse(liveFeed);
  if (!parsed.success) throw new InputError('it is not a record of providers, each with its models');
  const servedBy = new Map(
    Object.entries(parsed.data).map(([provider, { models }]) => [
      provider,
      new Set(Object.keys(models).flatMap((name) => (models[name]?.status === 'deprecated' ? [] : keyOf(name)))),
    ]),
  );
  const servedAt = (provider: string) => servedBy.get(LIVE_FEED_IDS[provider] ?? provider);
  const providers = unique(listings.map(({ provider }) => provider));
  const known = providers.filter(servedAt).length;
  if (known < providers.length / 2) {
    throw new InputError(`it knows ${known} of the ${providers.length} providers, so it looks broken`);
  }
  const withdrawn = listings.filter(({ provider, names }) => {
    const served = servedAt(provider);
    return served && !names.some((name) => served.has(keyOf(name)));
  });
  return mapGroups(withdrawn, 'seller', (ofSeller) => mapGroups(ofSeller, 'model', (same) => same.map(({ id }) => id)));
}

export async function storedWithdrawals(path: string): Promise<Withdrawals> {
  const parsed = withdrawalsSchema.safeParse(existsSync(path) ? await readJson(path) : {});
  if (!parsed.success) throw new InputError('it is not a list of entries by seller and model');
  return parsed.data;
}

export const isWithdrawn = ({ seller, model, id }: Listing, withdrawals: Withdrawals): boolean =>
  withdrawals[seller]?.[model]?.includes(id) ?? false;
