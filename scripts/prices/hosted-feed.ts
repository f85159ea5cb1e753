import { z } from 'zod';
import { groupBy } from '@/lib/base/collections';
import { InputError } from '@/lib/base/input-error';
import type { ClosedList, RateCard } from '@/lib/catalog/price-schema';
import { modelNamed } from './model-names';
import { isSamePrice, pricedEntrySchema, rateCardOf } from './rate-card';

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
  rates: RateCard;
  checked?: string;
}

/** The names in an entry's `match` rule. A pattern or a conjunction spells out none. */
const matchSchema: z.ZodType<string[]> = z
  .union([
    z.object({ or: z.array(z.lazy(() => matchSchema)) }).transform(({ or }) => or.flat()),
    z.partialRecord(z.enum(['equals', 'starts_with', 'ends_with', 'contains']), z.string()).transform(Object.values),
  ])
  .catch([]);
const entrySchema = pricedEntrySchema.extend({
  id: z.string(),
  match: matchSchema.optional(),
  deprecated: z.boolean().nullish(),
  prices_checked: z.iso.date().optional().catch(undefined),
  price_comments: z.string().nullish(),
});
const feedSchema = z.array(z.object({ id: z.string(), name: z.string(), models: z.array(z.unknown()) }));

/** The feed fills some gaps with OpenRouter's price, which is then not that provider's own. */
const isOnSale = ({ deprecated, price_comments: comment }: z.infer<typeof entrySchema>, provider: string): boolean =>
  !deprecated && (provider === 'openrouter' || !comment?.startsWith('Imported from OpenRouter'));

function sellersIn(feed: unknown) {
  const parsed = feedSchema.safeParse(feed);
  if (!parsed.success) throw new InputError('it is not a list of providers, each with an id, a name and models');
  return parsed.data.map(({ models, ...seller }) => ({
    ...seller,
    entries: models.flatMap((row) => entrySchema.safeParse(row).data ?? []),
  }));
}

/** These meter a subscription to an editor, and sell no API. */
const SUBSCRIPTIONS = ['cursor', 'github-copilot'];

/** Every paid listing of a catalogue model that the feed does not itself call deprecated. */
export function readHostedFeed(feed: unknown, date: string): Listing[] {
  return sellersIn(feed)
    .filter(({ id }) => !SUBSCRIPTIONS.includes(id))
    .flatMap(({ id: seller, name, entries }) => {
      // Hugging Face routes to other providers at their own prices, and none of them may count twice.
      const provider = seller
        .replace(/^huggingface_/, '')
        .replace(/-ai$/, '')
        .replaceAll('_', '-');
      const providerName = seller === provider ? name : undefined;
      return entries.flatMap((entry) => {
        const { id, match = [], prices_checked: day } = entry;
        return [...groupBy([id, ...match], modelNamed)].flatMap(([model, names]) => {
          const rates = model && isOnSale(entry, provider) && rateCardOf(entry, date);
          if (!rates) return [];
          const checked = day && isSamePrice(rateCardOf(entry, day), rates) ? day : undefined;
          return { seller, id, provider, providerName, model, names, rates, checked };
        });
      });
    });
}

/** Makers also resell each other's models, and open ones. */
const CLOSED_FAMILIES: Record<string, RegExp> = {
  anthropic: /^claude-/,
  google: /^gemini-/,
  openai: /^(gpt-(?!oss)|o\d)/,
  'x-ai': /^grok-/,
};
const NOT_FOR_TEXT = /audio|image|live|omni|realtime|search|transcribe|tts|vision|voice|:|\.ft-/;

/** The text models that only their maker serves, at that maker's price. */
export function readClosedModels(feed: unknown, date: string): ClosedList['models'] {
  const rows = sellersIn(feed).flatMap(({ id: seller, entries }) =>
    entries.flatMap((entry) => {
      const { id } = entry;
      const isWanted = CLOSED_FAMILIES[seller]?.test(id) && !NOT_FOR_TEXT.test(id) && isOnSale(entry, seller);
      const rates = isWanted && rateCardOf(entry, date);
      return rates ? [[id, rates]] : [];
    }),
  );
  return Object.fromEntries(rows);
}
