import { isDeepStrictEqual } from 'node:util';
import { calcPrice, type ModelInfo } from '@pydantic/genai-prices';
import { z } from 'zod';
import { minBy, unique } from '@/lib/base/collections';
import { toDigits } from '@/lib/base/statistics';
import type { RateCard } from '@/lib/catalog/price-schema';
import { type ApiRequest, type Rates, ratesIn } from '@/lib/cost/api-price';
import { LIMITS } from '@/lib/scenario/limits';

// genai-prices is 92 kB gzipped, too much for the page. So its own arithmetic runs here, once for each case in which
// an entry's price may differ, and the product looks the results up.

const rateSchema = z.union([
  z.number(),
  z.object({ base: z.number(), tiers: z.array(z.object({ start: z.number(), price: z.number() })) }),
]);
const pricesSchema = z.object({
  input_mtok: rateSchema.optional(),
  cache_read_mtok: rateSchema.optional().catch(undefined),
  cache_write_mtok: rateSchema.optional().catch(undefined),
  output_mtok: rateSchema.optional(),
});
const periodSchema = z.object({
  constraint: z
    .object({ start_date: z.iso.date(), start_time: z.string(), end_time: z.string() })
    .partial()
    .nullish()
    .transform((constraint) => constraint ?? undefined),
  prices: pricesSchema,
});

/** The fields of a genai-prices entry that its price depends on. */
export const pricedEntrySchema = z.object({
  context_window: z.int().positive().optional().catch(undefined),
  prices: z.union([z.array(periodSchema), pricesSchema.transform((prices) => [{ constraint: undefined, prices }])]),
  price_variants: z.array(periodSchema.extend({ when: z.record(z.string(), z.string()) })).optional(),
});
type PricedEntry = z.infer<typeof pricedEntrySchema>;

const periodsOf = ({ prices, price_variants = [] }: PricedEntry) => [...prices, ...price_variants];

export const pairUsd = ({ input, output }: Rates): number => input + output;

function ratesAt(entry: PricedEntry, { day, inputTokens, isBatch }: ApiRequest, time: string): Rates {
  const model = { ...entry, id: 'model', match: { equals: 'model' } } as ModelInfo;
  const options = {
    provider: { id: 'seller', name: 'Seller', api_pattern: '', models: [model] },
    timestamp: new Date(`${day}T${time}`),
    priceContext: isBatch ? { processing: 'batch' } : undefined,
  };
  const priceWith = (usage: object) => calcPrice({ input_tokens: inputTokens, ...usage }, model.id, options);
  const inputRateWith = (usage: object) => toDigits(((priceWith(usage)?.input_price ?? 0) / inputTokens) * 1e6, 6);
  const { output_price = 0, model_price: listed = {} } = priceWith({ output_tokens: 1e6 }) ?? {};
  return {
    input: inputRateWith({}),
    ...(listed.cache_read_mtok && { cachedInput: inputRateWith({ cache_read_tokens: inputTokens }) }),
    ...(listed.cache_write_mtok && { cacheWrite: inputRateWith({ cache_write_tokens: inputTokens }) }),
    output: toDigits(output_price, 6),
  };
}

/** Where the rates vary with the hour, the most expensive. */
function ratesFor(entry: PricedEntry, request: ApiRequest): Rates {
  const times = periodsOf(entry).flatMap(({ constraint }) => [
    constraint?.start_time ?? [],
    constraint?.end_time ?? [],
  ]);
  const byHour = unique(['00:00:00Z', ...times.flat()]).map((time) => ratesAt(entry, request, time));
  return minBy(byHour, (rates) => [-pairUsd(rates)]) as Rates;
}

const withoutConditions = ({ from, aboveInputTokens, isBatch, ...rates }: Rates): Rates => rates;

const isPaid = ({ input, output }: Rates): boolean =>
  [input, output].every((usd) => usd > 0 && usd <= LIMITS.hostedUsdPerMillion.max);

/** An entry's rates from a day on. Undefined if it is free, or not priced by the token. */
export function rateCardOf(entry: PricedEntry, date: string): RateCard | undefined {
  const plain = ratesFor(entry, { day: date, inputTokens: 1, isBatch: false });
  if (!isPaid(plain)) return undefined;
  const periods = periodsOf(entry);
  const changes = periods.flatMap(({ constraint }) => constraint?.start_date ?? []).filter((day) => day > date);
  const tierStarts = periods
    .flatMap(({ prices }) => Object.values(prices))
    .flatMap((rate) => (typeof rate === 'object' ? rate.tiers.map(({ start }) => start) : []));
  const variants: Rates[] = [];
  for (const from of [undefined, ...unique(changes).sort()]) {
    for (const isBatch of [undefined, true]) {
      for (const aboveInputTokens of [undefined, ...unique(tierStarts).sort((a, b) => a - b)]) {
        const request = { day: from ?? date, inputTokens: (aboveInputTokens ?? 0) + 1, isBatch: isBatch ?? false };
        const rates = ratesFor(entry, request);
        const isNew = !isDeepStrictEqual(rates, withoutConditions(ratesIn({ ...plain, variants }, request)));
        if (isNew && isPaid(rates)) variants.push({ from, isBatch, aboveInputTokens, ...rates });
      }
    }
  }
  return {
    ...plain,
    ...(entry.context_window && { contextTokens: entry.context_window }),
    ...(variants.length > 0 && { variants }),
  };
}

/** Whether two listings ask the same of a plain request. */
export const isSamePrice = (a?: Rates, b?: Rates): boolean =>
  a?.input === b?.input && a?.cachedInput === b?.cachedInput && a?.output === b?.output;
