import { calcPrice, findProvider } from '@pydantic/genai-prices';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import closed from '@/data/closed-prices.json';
import hosted from '@/data/hosted-prices.json';
import ownership from '@/data/ownership.json';
import serverPrices from '@/data/server-prices.json';
import termDiscounts from '@/data/term-discounts.json';
import { forecastOf } from '@/lib/analysis/forecast';
import { reportPlan } from '@/lib/api/report';
import { groupBy } from '@/lib/base/collections';
import { median } from '@/lib/base/statistics';
import { offersFor } from '@/lib/catalog/price-lists';
import { closedListSchema, hostedListSchema, termDiscountSchema } from '@/lib/catalog/price-schema';
import { apiPriceOf } from '@/lib/cost/api-price';
import { parseScenario } from '@/lib/scenario/parse';
import { pricedEntrySchema, rateCardOf } from '@/scripts/prices/rate-card';
import { planOf, volume } from '../support/plans';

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

describe('a GPU that is rented only for a term', () => {
  // Google Cloud lists its B200 for a year and not on demand.
  const google = { gpus: ['h100-sxm', 'b200'], prices: { provider: 'gcp' }, ...volume(1e11) };
  const reserved = { prices: { billing: 'reserved' } };

  it('is weighed as a commitment, at the bill that reserving it gives', () => {
    const { engine, gpu, billedGpus, monthlyUsd } = reportPlan(planOf(google, reserved)).verdict.option;
    expect(gpu).toBe('b200');
    expect(reportPlan(planOf(google)).forecast.committed).toMatchObject({
      engine,
      gpu,
      gpus: billedGpus,
      totalUsd: expect.closeTo(12 * monthlyUsd.total),
    });
  });

  it('is committed to for the largest fleet, and never past its term', () => {
    const { gpus, fleets } = forecastOf(planOf(google, { forecast: { growthPerMonth: 0.04 } })).committed;
    expect(fleets[0].server.gpu.id).toBe('b200');
    expect(gpus).toBe(fleets.at(-1).bill.billedGpus);
    expect(gpus).toBeGreaterThan(fleets[0].bill.billedGpus);
    expect(reportPlan(planOf(google, { forecast: { months: 18 } })).forecast.committed.gpu).toBe('h100-sxm');
  });
});
