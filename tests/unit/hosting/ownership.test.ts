import { describe, expect, it } from 'vitest';
import { cardsLikeForLike, paybackMonth, rentOrOwn } from '@/lib/analysis/rent-or-own';
import { reportPlan } from '@/lib/api/report';
import { moneyIn } from '@/lib/base/money';
import { ownedUsdPerGpuHour, serverCosts, serverOf } from '@/lib/cost/ownership';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { describeCardSaving, describeWays } from '@/lib/wording/hosting';
import { describeBillRange } from '@/lib/wording/option-detail';
import { ARTICLE, FIRST, planOf } from '../../support/plans';

const TERMS = {
  lifeYears: 4,
  costOfCapital: 0,
  pue: 1.5,
  electricityUsdPerKwh: 0.1,
  rackUsdPerKwMonth: 200,
  supportPerYear: 0.05,
};
const SERVER = { gpus: 8, usd: 240_000, kw: 10 };
const owning = (changes) => ({
  ownership: { ...TERMS, serverUsd: { 'h100-sxm': 240_000 }, serverKw: { 'h100-sxm': 10 }, ...changes },
});
const volume = (outputTokensPerMonth) => ({ traffic: { outputTokensPerMonth } });
const VLLM = { engines: ['vllm'], operations: { modelChangesPerMonth: 0 } };

describe('a server', () => {
  it('costs capital, electricity, rack space and support', () => {
    expect(serverCosts(SERVER, TERMS)).toEqual({
      capitalUsd: 5000, // 240,000 / 48
      electricityUsd: 1095, // 10 x 1.5 x 0.10 x 730
      rackUsd: 2000,
      supportUsd: 1000,
      runningUsd: 4095,
      totalUsd: 9095,
    });
    expect(ownedUsdPerGpuHour(SERVER, TERMS)).toBeCloseTo(9095 / 5840, 9);
  });

  it('repays its capital like a loan', () => {
    // 240,000 x 0.01 / (1 - 1.01^-48)
    expect(serverCosts(SERVER, { ...TERMS, costOfCapital: 0.12 }).capitalUsd).toBeCloseTo(6320.12, 2);
  });

  it("is assumed from its card's price and power, or asks", () => {
    expect(serverOf('h100-sxm', DEFAULT_SCENARIO.ownership)).toEqual({ gpus: 8, usd: 324_000, kw: 10.96 });
    expect(serverOf('l40s', { ...DEFAULT_SCENARIO.ownership, gpusPerServer: 2 })).toEqual({
      gpus: 2,
      usd: 22_950,
      kw: 1.274,
    });
    expect(serverOf('h100-nvl', DEFAULT_SCENARIO.ownership)).toBeNull();
  });
});

describe('payback', () => {
  it.each([
    [240_000, 10_000, 0, 24],
    [240_001, 10_000, 0, 25],
    [240_000, 10_000, 0.12, 28], // -ln(1 - 0.24) / ln(1.01) = 27.6
    [240_000, 6320.13, 0.12, 48], // the loan's own payment
    [240_000, 2400, 0.12, null], // the interest alone
    [240_000, -5, 0, null],
  ])('$%d at $%d a month and %d a year: month %s', (usd, saving, rate, month) => {
    expect(paybackMonth(usd, saving, rate)).toBe(month);
  });

  it('buys whole servers, and rents only what it needs', () => {
    // 45B takes 10 replicas of 4.86B: two servers, against 10 x $3,657.30 of rent.
    const plan = planOf(ARTICLE, VLLM, volume(45e9), owning());
    expect(reportPlan(plan).owned).toMatchObject({
      servers: 2,
      purchaseUsd: 480_000,
      monthlyUsd: expect.closeTo(18_190),
      savingUsdPerMonth: expect.closeTo(36_573 - 8190),
      paybackMonth: 17,
    });
    expect(describeWays(plan)[1].finding).toBe('It pays back in month 17.');
  });

  it('gives the payback at each end of a scaled fleet', () => {
    // One server of $324,000 runs for $4,730 a month. At 8% a year it repays in month 17 against 8 rented
    // H100s ($25,521), and in month 48 against the 4 ($12,760) that the fast end needs.
    const plan = planOf({
      precision: 'fp8',
      gpus: ['h100-sxm'],
      traffic: { requestsPerDay: 20_000, inputTokens: 20_000, outputTokens: 500, sharedPrefixShare: 0.05 },
      target: { ttftMs: 5000 },
      ownership: { isChosen: true, fitsServerToFleet: false },
    });
    expect(describeWays(plan)[1].finding).toBe(
      "It pays back in month 17. Within the fleet's 80% range, it could be month 48.",
    );
    expect(describeBillRange(plan.verdict.option, moneyIn(null))).toBe('1 to 2 replicas, on the same 8 GPUs');
  });

  it.each([
    [3e9, 'It never pays back against renting.'],
    [6e9, 'It would pay back in month 75, after its 4-year life.'], // 240,000 / (7,314.60 - 4,095)
  ])('says when a mostly idle server is a bad buy', (tokens, finding) => {
    expect(describeWays(planOf(ARTICLE, VLLM, volume(tokens), owning()))[1].finding).toBe(finding);
  });

  it('is the same whether or not owning drives the bill', () => {
    const [renting, chosen] = [false, true].map((isChosen) =>
      planOf(ARTICLE, VLLM, volume(45e9), owning({ isChosen })),
    );
    expect(chosen.verdict.option.bill.totalUsd).toBeCloseTo(18_190);
    expect(rentOrOwn(chosen).purchase).toEqual(rentOrOwn(renting).purchase);
  });

  it('compares a server with the cheapest layout to rent, not with its own', () => {
    const plan = planOf(FIRST, { gpus: ['h200'], engines: ['vllm'], ownership: { isChosen: true } }, volume(1e9));
    expect(rentOrOwn(plan).rented.bill.billedGpus).toBe(1);
  });

  it('is unknown without a rent, and owning asks for a price that it lacks', () => {
    const unsold = { gpus: ['mi355x'], ownership: { isChosen: true } };
    expect(describeWays(planOf(unsold))[0].finding).toMatch(/^Give the price of a server .*MI355X/);
    const noRent = { prices: { listed: { date: '2026-10-19', gpuHourUsd: { mi355x: null } } } };
    const priced = planOf(unsold, noRent, { ownership: { serverUsd: { mi355x: 300_000 } } });
    expect(rentOrOwn(priced).purchase).toMatchObject({ savingUsdPerMonth: null, paybackMonth: null });
  });
});

describe('a faster engine', () => {
  // One card carries 4.862B per month with vLLM, and 5.519B compiled.
  it.each([
    [3e9, 'vLLM and TensorRT-LLM compiled both need 1 GPU.'],
    [5e9, 'TensorRT-LLM compiled saves 1 GPU: 1 against 2 for vLLM.'],
    [40e9, 'TensorRT-LLM compiled saves 1 GPU: 8 against 9 for vLLM.'],
  ])('at %d tokens: %s', (tokens, sentence) => {
    expect(describeCardSaving(cardsLikeForLike(planOf(ARTICLE, volume(tokens))))).toContain(sentence);
  });

  it('is not named by an estimate', () => expect(cardsLikeForLike(planOf({ gpus: ['l40s'] }))).toBeNull());
});

describe('the size of a server', () => {
  const oneCard = { model: 'qwen3-8b', gpus: ['rtx-pro-6000'], traffic: { outputTokensPerMonth: 1e8 } };
  const bought = (...scenarios) => rentOrOwn(planOf(oneCard, ...scenarios)).purchase?.server.gpus;

  it('is the smallest usual one that holds the fleet', () => {
    expect([bought(), bought({ fleet: { minReplicas: 3 } }), bought({ gpus: ['h200'] })]).toEqual([1, 4, 4]);
  });

  it('stays as a scenario states it, or as its price implies', () => {
    expect(bought({ ownership: { gpusPerServer: 8 } })).toBe(8);
    expect(bought({ ownership: { serverUsd: { 'rtx-pro-6000': 90_000 } } })).toBe(8);
  });

  it('must hold a whole replica', () => {
    const { options, unpriced } = planOf({ gpus: ['h100-sxm'], ownership: { isChosen: true, gpusPerServer: 2 } });
    const sizes = (list) => new Set(list.map(({ server }) => server.gpusPerReplica));
    expect([Math.max(...sizes(options)), sizes(unpriced)]).toEqual([2, new Set([4, 8])]);
  });
});
