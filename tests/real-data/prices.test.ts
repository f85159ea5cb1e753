import { calcPrice, findProvider } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import closed from '@/data/closed-prices.json';
import hosted from '@/data/hosted-prices.json';
import ownership from '@/data/ownership.json';
import serverPrices from '@/data/server-prices.json';
import termDiscounts from '@/data/term-discounts.json';
import { groupBy } from '@/lib/base/collections';
import { median } from '@/lib/base/statistics';
import { offersFor } from '@/lib/catalog/price-lists';
import { closedListSchema, hostedListSchema, termDiscountSchema } from '@/lib/catalog/price-schema';
import { apiPriceOf } from '@/lib/cost/api-price';
import { parseScenario } from '@/lib/scenario/parse';
import { pricedEntrySchema, rateCardOf } from '@/scripts/prices/rate-card';

it.each([
  ['hosted prices', hostedListSchema, hosted],
  ['closed models', closedListSchema, closed],
  ['term discounts', termDiscountSchema.array(), termDiscounts],
])('has valid %s', (_name, schema, file) => expect(schema.parse(file)).toEqual(file));

it('has an offer for each discount to come off', () => {
  const unused = termDiscounts.filter(
    ({ provider, gpu }) => offersFor(gpu, { provider, billing: 'reserved' }).length === 0,
  );
  expect(unused).toEqual([]);
});

it('prices a server at the median of its listed prices per GPU', () => {
  const medians = [...groupBy(serverPrices, ({ gpu }) => gpu)].map(([gpu, rows]) => [
    gpu,
    Math.round(median(rows.map(({ usd, gpus }) => usd / gpus)) / 100) * 100,
  ]);
  expect(ownership.serverUsdPerGpu.byGpu).toEqual(Object.fromEntries(medians));
});

it('charges for a request what genai-prices does, across tiers, batches, caches and days', () => {
  const entries = ['anthropic', 'google', 'groq', 'minimax', 'openai'].flatMap((providerId) =>
    findProvider({ providerId })
      .models.filter(({ id, price_variants }) => (price_variants && !id.includes(':')) || id === 'minimax-m3')
      .map((model) => ({ providerId, id: model.id, card: rateCardOf(pricedEntrySchema.parse(model), '2026-10-15') }))
      .filter(({ card }) => card),
  );
  expect(entries.length).toBeGreaterThan(20);
  const requests = fc.record({
    entry: fc.constantFrom(...entries),
    inputTokens: fc.constantFrom(1000, 100_000, 100_001, 250_000, 272_001, 600_000),
    historyShare: fc.constantFrom(0, 0.5, 0.9),
    isBatch: fc.boolean(),
    day: fc.constantFrom('2026-10-15', '2026-12-31', '2027-01-01'),
  });
  fc.assert(
    fc.property(requests, ({ entry: { providerId, id, card }, inputTokens, historyShare, isBatch, day }) => {
      const batch = isBatch ? { batch: { requests: 1, deadlineHours: 24 } } : {};
      const scenario = parseScenario({ traffic: { inputTokens, outputTokens: 1000, historyShare, ...batch } });
      const read = Math.round(inputTokens * historyShare);
      const usage = {
        input_tokens: inputTokens,
        output_tokens: 1000,
        cache_read_tokens: read,
        cache_write_tokens: read && inputTokens - read,
      };
      const options = {
        providerId,
        timestamp: new Date(day),
        priceContext: isBatch ? { processing: 'batch' } : undefined,
      };
      const usd = apiPriceOf(card, scenario, day).usdPerMillionOutput / 1000;
      expect(usd / calcPrice(usage, id, options).total_price).toBeCloseTo(1, 3);
    }),
    { numRuns: 400 },
  );
});
