import { z } from 'zod';
import { minBy } from '@/lib/base/collections';
import { InputError } from '@/lib/base/input-error';
import { toDigits } from '@/lib/base/statistics';
import { MODELS } from '@/lib/catalog/catalog';
import { type HostedList, hostedListSchema } from '@/lib/catalog/schema';
import { LIMITS } from '@/lib/scenario/limits';
import type { HostedRates } from '@/lib/scenario/prices';

const SOURCE = { name: 'genai-prices', url: 'https://github.com/pydantic/genai-prices', licence: 'MIT' };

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
  constraint: z.object({ start_date: z.string().optional() }).nullish(),
  prices: ratesSchema,
});
const listingSchema = z.object({
  id: z.string(),
  deprecated: z.boolean().nullish(),
  price_comments: z.string().nullish(),
  prices: z.union([z.array(periodSchema), ratesSchema.transform((prices) => [{ constraint: null, prices }])]),
});
const feedSchema = z.array(z.object({ id: z.string(), name: z.string(), models: z.array(z.unknown()) }));

/** Other names for a catalogue model, and its dated checkpoints. */
const ALIASES: Record<string, string[]> = {
  'llama-4-scout': ['llama-4-scout-17b', 'llama-4-scout-17b-16e'],
  'qwen3-coder-480b-a35b': ['qwen3-coder', 'qwen3-coder-480b'],
  'deepseek-v3': ['deepseek-v3-0324', 'deepseek-chat-v3-0324'],
  'deepseek-r1': ['deepseek-r1-0528'],
  'kimi-k2': ['kimi-k2-0905'],
};

/** The feed fills some gaps with OpenRouter's price, which is then not that provider's own. */
const isOnSale = ({ deprecated, price_comments: comment }: z.infer<typeof listingSchema>, provider: string): boolean =>
  !deprecated && (provider === 'openrouter' || !comment?.startsWith('Imported from OpenRouter'));

/** `meta.llama3-3-70b-instruct-v1:0` and `Llama-3.3-70B-Instruct-Turbo` both become `llama3370b`. */
function keyOf(name: string): string {
  return name
    .toLowerCase()
    .replace(/^.*\/|^(databricks-|(meta|google|mistral|openai|qwen)\.)/, '')
    .replace(/^meta-/, '')
    .replace(/^llama-v/, 'llama-')
    .replace(/(?<=\d)p(?=\d)/g, '.')
    .replace(/-(v0\.\d|v?\d:\d)$/, '')
    .replace(/-(instruct(-turbo)?|it|fp8(-fast)?|bf16|versatile|instant)(?=-|$)/g, '')
    .replace(/[^a-z0-9]/g, '');
}

const MODEL_BY_KEY = new Map(MODELS.flatMap(({ id }) => [id, ...(ALIASES[id] ?? [])].map((name) => [keyOf(name), id])));

const pairUsd = ({ input, output }: HostedRates): number => input + output;

/** The rates in force on a date. Where they vary with the hour, the dearest. */
function ratesOn(date: string, periods: z.infer<typeof periodSchema>[]): HostedRates | undefined {
  const startOf = (period: (typeof periods)[number]) => period.constraint?.start_date ?? '';
  const begun = periods.filter((period) => startOf(period) <= date);
  const latestStart = begun.map(startOf).sort().at(-1);
  const tidy = (usd: number) => toDigits(usd, 6);
  const inForce = begun
    .filter((period) => startOf(period) === latestStart)
    .map(({ prices }) => ({
      input: tidy(prices.input_mtok),
      ...(prices.cache_read_mtok && { cachedInput: tidy(prices.cache_read_mtok) }),
      output: tidy(prices.output_mtok),
    }));
  return minBy(inForce, (rates) => [-pairUsd(rates)]);
}

const sorted = <Value>(record: Record<string, Value>): Record<string, Value> =>
  Object.fromEntries(Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1)));

/** Each provider's cheapest paid, current listing of each catalogue model. */
export function readHostedFeed(feed: unknown, date: string): HostedList {
  const parsed = feedSchema.safeParse(feed);
  if (!parsed.success) throw new InputError('it is not a list of providers, each with an id, a name and models');
  const providers: HostedList['providers'] = {};
  const offers: HostedList['offers'] = {};
  for (const seller of parsed.data) {
    // Hugging Face routes to other providers at their own prices, and none of them may count twice.
    const provider = seller.id
      .replace(/^huggingface_/, '')
      .replace(/-ai$/, '')
      .replaceAll('_', '-');
    for (const entry of seller.models) {
      const listing = listingSchema.safeParse(entry).data;
      const model = listing && isOnSale(listing, provider) && MODEL_BY_KEY.get(keyOf(listing.id));
      const rates = model && ratesOn(date, listing.prices);
      if (!rates) continue;
      const known = offers[model]?.[provider];
      if (!known || pairUsd(rates) < pairUsd(known)) offers[model] = sorted({ ...offers[model], [provider]: rates });
      if (seller.id === provider) providers[provider] = seller.name;
      else providers[provider] ??= provider.charAt(0).toUpperCase() + provider.slice(1);
    }
  }
  return hostedListSchema.parse({ date, source: SOURCE, providers: sorted(providers), offers: sorted(offers) });
}
