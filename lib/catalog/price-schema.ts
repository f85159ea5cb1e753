import { z } from 'zod';
import { BILLING_KINDS } from './billing';
import { dateSchema } from './schema';
import { count, id, positive, text } from './value-schemas';

const feedSchema = z.strictObject({ name: text, url: z.url(), licence: text, snapshot: text.optional() });

export const priceListSchema = z.strictObject({
  date: z.iso.date(),
  source: feedSchema,
  offers: z.array(
    z.strictObject({
      provider: text,
      instance: text.optional(),
      gpu: id,
      /** Absent where no source states it. */
      gpusPerMachine: count.optional(),
      region: text.optional(),
      billing: z.enum(BILLING_KINDS),
      /** Of a reserved offer. Absent is a year. */
      termMonths: count.optional(),
      usdPerGpuHour: positive,
      feedLabel: text,
      note: text.optional(),
      /** Only on a price that is not from the list's feed. */
      source: text.optional(),
      date: z.iso.date().optional(),
    }),
  ),
});

/** What a provider takes off its on-demand rate for a commitment. */
export const termDiscountSchema = z.strictObject({
  provider: text,
  gpu: id,
  /** Absent where it holds for every size of machine. */
  instance: text.optional(),
  byMonths: z.record(z.string(), positive.max(1)),
  source: text,
  date: dateSchema,
});

/** An API's rates, in dollars per million tokens, for a given schema of one rate. */
export function rateCardSchemaOf(rate: z.ZodNumber) {
  const rates = z.strictObject({
    input: rate,
    cachedInput: rate.optional(),
    /** For input that is stored, to be read from the cache later. */
    cacheWrite: rate.optional(),
    output: rate,
  });
  const variant = rates.extend({
    from: z.iso.date().optional(),
    aboveInputTokens: count.optional(),
    isBatch: z.boolean().optional(),
  });
  return rates.extend({
    contextTokens: count.optional(),
    /** The last one whose conditions all hold replaces the plain rates. */
    variants: z.array(variant).max(64).optional(),
  });
}

const rateCardSchema = rateCardSchemaOf(positive);

/** By model and then by provider. */
export const hostedListSchema = z.strictObject({
  date: z.iso.date(),
  source: feedSchema,
  /** All that were ever listed, since stored scenarios may name them. */
  providers: z.record(id, text),
  offers: z.record(
    id,
    z.record(
      id,
      rateCardSchema.extend({
        /** The day that the source last compared this price with the provider's own. */
        checked: z.iso.date().optional(),
      }),
    ),
  ),
});

/** Models that only their maker serves, by their id in the feed. */
export const closedListSchema = z.strictObject({
  date: z.iso.date(),
  source: feedSchema,
  models: z.record(text, rateCardSchema),
});

const sourcedByGpu = z.strictObject({ source: text, byGpu: z.record(id, positive) });

export const ownershipDefaultsSchema = z.strictObject({
  serverUsdPerGpu: sourcedByGpu,
  cardUsd: sourcedByGpu,
  allInKw: sourcedByGpu,
});

export type PriceList = z.infer<typeof priceListSchema>;
export type TermDiscount = z.infer<typeof termDiscountSchema>;
export type RateCard = z.infer<typeof rateCardSchema>;
export type HostedList = z.infer<typeof hostedListSchema>;
export type ClosedList = z.infer<typeof closedListSchema>;
