import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { groupBy, minBy } from '@/lib/base/collections';
import { InputError } from '@/lib/base/input-error';
import { toDigits } from '@/lib/base/statistics';
import { LIMITS } from '@/lib/scenario/limits';
import type { HostedRates } from '@/lib/scenario/prices';
import { modelNamed } from './model-names';

/** One provider's price for one catalogue model. */
export interface Listing {
  /** The feed's ids for the seller and for its entry. */
  seller: string;
  id: string;
  provider: string;
  /** Absent where the seller only routes to the provider. */
  providerName?: string;
  model: string;
  /** What the entry calls this model. */
  names: string[];
  rates: HostedRates;
  checked?: string;
}

/** A tiered price counts at its first tier. */
const rate = z
  .union([z.number(), z.object({ base: z.number() }).transform(({ base }) => base)])
  .pipe(z.number().positive().max(LIMITS.hostedUsdPerMillion.max));
const ratesSchema = z.object({
  input_mtok: rate,
  cache_read_mtok: rate.optional().catch(undefined),
  output_mtok: rate,
});
const periodSchema = z.object({
  constraint: z.object({ start_date: z.string().optional(), start_time: z.string().optional() }).nullish(),
  prices: ratesSchema,
});
/** The names in an entry's `match` rule. A pattern or a conjunction spells out none. */
const matchSchema: z.ZodType<string[]> = z
  .union([
    z.object({ or: z.array(z.lazy(() => matchSchema)) }).transform(({ or }) => or.flat()),
    z.partialRecord(z.enum(['equals', 'starts_with', 'ends_with', 'contains']), z.string()).transform(Object.values),
  ])
  .catch([]);
const entrySchema = z.object({
  id: z.string(),
  match: matchSchema.optional(),
  deprecated: z.boolean().nullish(),
  prices_checked: z.iso.date().optional().catch(undefined),
  price_comments: z.string().nullish(),
  prices: z.union([z.array(periodSchema), ratesSchema.transform((prices) => [{ constraint: null, prices }])]),
});
const feedSchema = z.array(z.object({ id: z.string(), name: z.string(), models: z.array(z.unknown()) }));

/** The feed fills some gaps with OpenRouter's price, which is then not that provider's own. */
const isOnSale = ({ deprecated, price_comments: comment }: z.infer<typeof entrySchema>, provider: string): boolean =>
  !deprecated && (provider === 'openrouter' || !comment?.startsWith('Imported from OpenRouter'));

export const pairUsd = ({ input, output }: HostedRates): number => input + output;

/** The rates in force on a date. Where they vary with the hour, the most expensive. */
function ratesOn(date: string, periods: z.infer<typeof periodSchema>[]): HostedRates | undefined {
  const begun = periods.filter(({ constraint }) => (constraint?.start_date ?? '') <= date);
  // A later period overrides earlier ones, all day or in its own hours.
  const lastAllDay = begun.findLastIndex(({ constraint }) => !constraint?.start_time);
  const tidy = (usd: number) => toDigits(usd, 6);
  const inForce = begun.slice(Math.max(0, lastAllDay)).map(({ prices }) => ({
    input: tidy(prices.input_mtok),
    ...(prices.cache_read_mtok && { cachedInput: tidy(prices.cache_read_mtok) }),
    output: tidy(prices.output_mtok),
  }));
  return minBy(inForce, (rates) => [-pairUsd(rates)]);
}

/** These meter a subscription to an editor, and sell no API. */
const SUBSCRIPTIONS = ['cursor', 'github-copilot'];

/** Every paid listing of a catalogue model that the feed does not itself call deprecated. */
export function readHostedFeed(feed: unknown, date: string): Listing[] {
  const parsed = feedSchema.safeParse(feed);
  if (!parsed.success) throw new InputError('it is not a list of providers, each with an id, a name and models');
  return parsed.data
    .filter(({ id }) => !SUBSCRIPTIONS.includes(id))
    .flatMap(({ id: seller, name, models }) => {
      // Hugging Face routes to other providers at their own prices, and none of them may count twice.
      const provider = seller
        .replace(/^huggingface_/, '')
        .replace(/-ai$/, '')
        .replaceAll('_', '-');
      const providerName = seller === provider ? name : undefined;
      return models.flatMap((row) => {
        const entry = entrySchema.safeParse(row).data;
        const rates = entry && isOnSale(entry, provider) && ratesOn(date, entry.prices);
        if (!rates) return [];
        const { id, match = [], prices, prices_checked: day } = entry;
        const checked = day && isDeepStrictEqual(ratesOn(day, prices), rates) ? day : undefined;
        return [...groupBy([id, ...match], modelNamed)].flatMap(([model, names]) =>
          model ? { seller, id, provider, providerName, model, names, rates, checked } : [],
        );
      });
    });
}
