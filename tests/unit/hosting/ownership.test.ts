import { describe, expect, it } from 'vitest';
import { cardsLikeForLike, paybackMonth, purchaseOf } from '@/lib/analysis/purchase';
import { fleetsOf, lowestWayOf } from '@/lib/analysis/ways';
import { reportPlan } from '@/lib/api/report';
import { ownedUsdPerGpuHour, serverCosts, serverOf } from '@/lib/cost/ownership';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { describeCardSaving, describeWays } from '@/lib/wording/hosting';
import { usdToBudget } from '@/lib/wording/option';
import { ARTICLE, FIRST, planOf } from '../../support/plans';

const TERMS = {
  lifeYears: 4,
  costOfCapital: 0,
  pue: 1.5,
  electricityUsdPerKwh: 0.1,
  rackUsdPerKwMonth: 200,
  supportPerYear: 0.05,
  upkeepHoursPerServer: 0,
};
const SERVER = { gpus: 8, usd: 240_000, kw: 10 };
const owning = (changes) => ({
  ownership: {
    ...TERMS,
    gpusPerServer: 8,
    serverUsd: { 'h100-sxm': 240_000 },
    serverKw: { 'h100-sxm': 10 },
    ...changes,
  },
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
    expect(describeWays(plan)[1].finding).toBe(
      'vLLM on 16 × H100 SXM, 6 of them idle because machines come whole. It pays back in month 17.',
    );
  });

  it("gives the payback at each end of the fleets' range", () => {
    const plan = planOf({ gpus: ['h100-sxm'], traffic: { outputTokensPerMonth: 1e11, inputTokens: 5000 } }, owning());
    const { rented, owned } = fleetsOf(plan);
    const monthAt = (end) => {
      const [rent, own] = [rented.billRange[end], owned.billRange[end]];
      const servers = own.billedGpus / 8;
      return Math.ceil((servers * 240_000) / (rent.totalUsd - own.totalUsd + servers * 5000));
    };
    expect(purchaseOf(plan).paybackMonthsAtEnds).toEqual([monthAt('low'), monthAt('high')]);
  });

  it('comes later against committed rent', () => {
    // Ten GPUs at $3 are $21,900, which saves $13,710 over the $8,190 that two servers take to run.
    const quote = { prices: { committedGpuHourUsd: { 'h100-sxm': 3 } } };
    const plan = planOf(ARTICLE, VLLM, volume(45e9), owning(), quote);
    expect(purchaseOf(plan).againstCommitted).toEqual({
      monthlyUsd: expect.closeTo(21_900),
      termMonths: null,
      paybackMonth: 36,
    });
    expect(describeWays(plan)[1].finding).toContain('month 17. Against your committed price, in month 36.');
  });

  it('counts the staff time that each server takes', () => {
    // Two servers of 8 h at $150.
    const { owned } = reportPlan(planOf(ARTICLE, VLLM, volume(45e9), owning({ upkeepHoursPerServer: 8 })));
    expect([owned.monthlyUsd, owned.savingUsdPerMonth]).toEqual([
      expect.closeTo(18_190 + 2400),
      expect.closeTo(36_573 - 8190 - 2400),
    ]);
  });

  it.each([
    [3e9, 'It never pays back against renting.'],
    [6e9, 'It would pay back in month 75, after its 4-year life.'], // 240,000 / (7,314.60 - 4,095)
  ])('says when a mostly idle server is a bad buy', (tokens, finding) => {
    expect(describeWays(planOf(ARTICLE, VLLM, volume(tokens), owning()))[1].finding).toContain(finding);
  });

  it('is the same whether or not owning drives the bill', () => {
    const [renting, chosen] = [false, true].map((isChosen) =>
      planOf(ARTICLE, VLLM, volume(45e9), owning({ isChosen })),
    );
    expect(chosen.verdict.option.bill.totalUsd).toBeCloseTo(18_190);
    expect(purchaseOf(chosen)).toEqual(purchaseOf(renting));
  });

  it('compares a server with the cheapest layout to rent, not with its own', () => {
    const plan = planOf(FIRST, { gpus: ['h200'], engines: ['vllm'], ownership: { isChosen: true } }, volume(1e9));
    expect(fleetsOf(plan).rented.bill.billedGpus).toBe(1);
  });

  it('is unknown without a rent, and owning asks for a price that it lacks', () => {
    const unsold = { gpus: ['mi355x'], ownership: { isChosen: true } };
    expect(describeWays(planOf(unsold))[1].finding).toMatch(/^Give the price of a server .*MI355X/);
    const noRent = { prices: { listed: { date: '2026-10-19', gpuHourUsd: { mi355x: null } } } };
    const priced = planOf(unsold, noRent, { ownership: { serverUsd: { mi355x: 300_000 } } });
    expect(purchaseOf(priced)).toMatchObject({ savingUsdPerMonth: null, paybackMonth: null });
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
  const bought = (...scenarios) => purchaseOf(planOf(oneCard, ...scenarios))?.server.gpus;

  it('is the smallest usual one that holds the fleet', () => {
    expect([bought(), bought({ fleet: { minReplicas: 3 } }), bought({ gpus: ['h200'] })]).toEqual([1, 4, 4]);
  });

  it('stays as a scenario states it', () => expect(bought({ ownership: { gpusPerServer: 8 } })).toBe(8));

  it('and its bill do not change when the price and power on show are typed', () => {
    const { usd, kw } = serverOf('rtx-pro-6000', DEFAULT_SCENARIO.ownership);
    const typed = { ownership: { serverUsd: { 'rtx-pro-6000': usd }, serverKw: { 'rtx-pro-6000': kw } } };
    const [shown, stated] = [{}, typed].map((scenario) => fleetsOf(planOf(oneCard, scenario)).owned.bill);
    expect(stated).toEqual({
      ...shown,
      gpusUsd: expect.closeTo(shown.gpusUsd),
      totalUsd: expect.closeTo(shown.totalUsd),
    });
  });

  it('must hold a whole replica', () => {
    const { options, unpriced } = planOf({ gpus: ['h100-sxm'], ownership: { isChosen: true, gpusPerServer: 2 } });
    const sizes = (list) => new Set(list.map(({ server }) => server.gpusPerReplica));
    expect([Math.max(...sizes(options)), Math.min(...sizes(unpriced)) > 2]).toEqual([2, true]);
  });
});

describe('rent and own', () => {
  const billsAt = (tokens, ...scenarios) => {
    const { rented, owned } = fleetsOf(planOf(volume(tokens), ...scenarios));
    return [rented.bill.totalUsd, owned.bill.totalUsd, usdToBudget(rented), usdToBudget(owned)];
  };

  it('each rise with traffic, whichever is chosen', () => {
    let last = [0, 0];
    for (let tokens = 1e8; tokens < 1e11; tokens *= 1.5) {
      const bills = billsAt(tokens);
      expect(billsAt(tokens, { ownership: { isChosen: true } })).toEqual(bills);
      for (const way of [0, 1]) expect(bills[way] * 1.0201).toBeGreaterThan(last[way]);
      last = bills;
    }
  });

  it('do not move each other through the provider', () => {
    expect(billsAt(3e9, { prices: { provider: 'azure' } })[1]).toBe(billsAt(3e9)[1]);
  });

  it('make the owned bill the verdict where data stays on site', () => {
    const plan = planOf({ operations: { dataStaysOnSite: true } });
    expect(plan.verdict.option.bill.totalUsd).toBe(billsAt(3e9)[1]);
    expect(describeWays(plan)[0].finding).toMatch(/^Ruled out/);
  });

  it('give a batch one owned figure', () => {
    const batch = { traffic: { batch: { requests: 1e6, deadlineHours: 10 } }, ownership: { isChosen: true } };
    const plan = planOf(ARTICLE, batch);
    expect(reportPlan(plan).owned.monthlyUsd).toBe(plan.verdict.option.bill.totalUsd);
    expect(describeWays(plan)[1].monthly).toMatch(/^\$/);
  });
});

describe('the lowest way', () => {
  const large = [ARTICLE, VLLM, volume(38e9), { prices: { hostedUsdPerMillion: { input: 9, output: 9 } } }];

  it('is never one with an assumed price', () => {
    expect(fleetsOf(planOf(...large)).owned.bill.totalUsd).toBeLessThan(planOf(...large).verdict.option.bill.totalUsd);
    expect([lowestWayOf(planOf(...large)), lowestWayOf(planOf(...large, owning()))]).toEqual([null, 'owned']);
  });

  it("leads by more than a fleet's range", () => {
    const estimated = { gpus: ['h100-nvl'], ...volume(1e11) };
    const { bill, billRange } = planOf(estimated).verdict.option;
    const lowestAt = (usd) =>
      lowestWayOf(planOf(estimated, { prices: { hostedUsdPerMillion: { input: 0, output: usd / 1e5 } } }));
    const apiBills = [billRange.low.totalUsd - 1, bill.totalUsd - 1, bill.totalUsd + 1, billRange.high.totalUsd + 1];
    expect(apiBills.map(lowestAt)).toEqual(['hosted', null, null, 'rented']);
  });
});
