import { afterEach, describe, expect, it, vi } from 'vitest';
import { isOld, ratiosOf, yieldOf } from '@/lib/analysis/rent';
import { reportPlan } from '@/lib/api/report';
import { moneyIn } from '@/lib/base/money';
import { engineById } from '@/lib/catalog/catalog';
import { linkTo } from '@/lib/link/link';
import { describeRatios } from '@/lib/wording/hosting';
import { ARTICLE, FIRST, MEASURED, merged, ownCurve, planOf } from '../../support/plans';

const offer = (provider, gpusPerMachine, usdPerGpuHour, billing = 'on-demand', gpu = 'h100-sxm') => ({
  provider,
  gpu,
  gpusPerMachine,
  billing,
  usdPerGpuHour,
});
const OFFERS = [
  offer('aws', 8, 7),
  offer('lambda', 1, 4.3),
  offer('lambda', 4, 4.1),
  offer('nebius', undefined, 3),
  offer('aws', 8, 2, 'spot'),
];
const source = { name: 'the feed' };

/** The library as it would be with other price lists. */
async function releaseWith({
  date = '2026-01-01',
  offers = OFFERS,
  hosted = { groq: { input: 1, output: 2 } },
  cardUsd = 30_000,
} = {}) {
  vi.resetModules();
  vi.doMock('@/data/gpu-prices.json', () => ({ default: { date, source, offers } }));
  const providers = Object.fromEntries(Object.keys(hosted).map((id) => [id, id]));
  vi.doMock('@/data/hosted-prices.json', () => ({
    default: { date, source, providers, offers: { 'llama-3.3-70b': hosted } },
  }));
  vi.doMock('@/data/ownership.json', () => ({
    default: {
      serverUsdPerGpu: { byGpu: {} },
      cardUsd: { byGpu: { 'h100-sxm': cardUsd } },
      allInKw: { byGpu: { 'h100-sxm': cardUsd / 20_000 } },
    },
  }));
  return {
    ...(await import('@/lib/cost/gpu-price')),
    ...(await import('@/lib/cost/list-rate')),
    ...(await import('@/lib/api/answer')),
    ...(await import('@/lib/link/read-link')),
    ...(await import('@/lib/scenario/parse')),
    ...(await import('../../support/plans')),
  };
}

afterEach(() => vi.resetModules());

const LISTED_ARTICLE = merged(ARTICLE, { engines: ['vllm'], prices: { gpuHourUsd: {} } });

describe('renting', { timeout: 60_000 }, () => {
  it('prices a replica by provider, billing kind and size of machine', async () => {
    const { priceOf, parseScenario, cheapestOffersOf } = await releaseWith();
    const price = (prices, gpusPerReplica = 1) => {
      const { usdPerGpuHour, gpusPerMachine } = priceOf('h100-sxm', parseScenario({ prices }))(gpusPerReplica);
      return [usdPerGpuHour, gpusPerMachine];
    };
    expect(price({})).toEqual([4.1, 1]); // the median of 3, 4.10 and 7
    expect(price({ provider: 'aws' })).toEqual([7, 8]);
    expect(price({ provider: 'aws', billing: 'reserved' })).toEqual([4.41, 8]); // 37% off
    expect(price({ provider: 'aws', billing: 'spot' })).toEqual([2, 8]);
    expect([1, 2, 4].map((gpus) => price({ provider: 'lambda' }, gpus))).toEqual([
      [4.3, 1],
      [4.1, 4],
      [4.1, 4],
    ]);
    // Eight GPUs of one replica cannot be spread over its machines of four.
    expect(priceOf('h100-sxm', parseScenario({ prices: { provider: 'lambda' } }))(8)).toBeNull();
    expect(price({ provider: 'aws', gpuHourUsd: { 'h100-sxm': 5 }, gpusPerMachine: 2 })).toEqual([5, 2]);
    expect(
      cheapestOffersOf('h100-sxm', { provider: null, billing: 'on-demand' }).map(({ usdPerGpuHour }) => usdPerGpuHour),
    ).toEqual([3, 4.1, 7]);
    expect(() => parseScenario({ prices: { provider: 'awz' } })).toThrow('unknown provider "awz". Choose from aws');
  });

  it('sells a median in the smallest machine behind it, and credits the offers in its middle', async () => {
    const tray = (provider, size, usd, more) => ({ ...offer(provider, size, usd, 'on-demand', 'gb200'), ...more });
    const elsewhere = { source: 'a price page', date: '2025-12-01' };
    const { priceOf, parseScenario } = await releaseWith({
      offers: [tray('a', undefined, 8), tray('b', 4, 10, elsewhere), tray('c', 72, 16)],
    });
    const tariff = priceOf('gb200', parseScenario({}));
    expect(tariff(1)).toMatchObject({ gpusPerMachine: 4, basis: 'median on-demand rate, 1 Dec 2025, a price page' });
    // Its trays share one rack, so a replica may span them.
    expect(tariff(16)).toEqual(tariff(1));
  });

  it('bills whole machines, and asks where the provider has no price', async () => {
    const release = await releaseWith();
    const gpusUsd = (outputTokensPerMonth) =>
      release.planOf(LISTED_ARTICLE, { prices: { provider: 'aws' }, traffic: { outputTokensPerMonth } }).verdict.option
        .bill.gpusUsd;
    // One, eight and nine replicas. A machine is 8 x $7 x 730.
    expect([3e9, 38e9, 40e9].map(gpusUsd)).toEqual([40_880, 40_880, 81_760]);
    const unsold = release.planOf(LISTED_ARTICLE, { prices: { provider: 'lambda', billing: 'spot' } });
    expect(release.answerFor(unsold).verdict.headline).toBe('A price is needed');
  });

  it('gives a link the same figures after every list has changed', async () => {
    const scenarios = [
      LISTED_ARTICLE,
      { gpus: ['h100-sxm', 'h200'] },
      { gpus: ['h100-sxm'], prices: { provider: 'lambda', hostedProvider: 'groq' } },
      { gpus: ['h100-sxm'], ownership: { isChosen: true }, currency: { code: 'EUR', perUsd: 0.9 } },
    ];
    const then = await releaseWith();
    const answers = scenarios.map((scenario) => then.answerFor(then.planOf(scenario)));
    const now = await releaseWith({
      date: '2027-01-01',
      offers: [offer('aws', 1, 9), offer('aws', 1, 0.5, 'on-demand', 'h200')],
      hosted: { groq: { input: 5, output: 5 }, novita: { input: 0.1, output: 0.1 }, nebius: { input: 1, output: 1 } },
      cardUsd: 10_000,
    });
    for (const answer of answers) {
      expect(now.answerFor(now.planOf(now.readLink(answer.link).scenario))).toEqual(answer);
    }
    expect(now.answerFor(now.planOf(LISTED_ARTICLE)).owned).not.toEqual(answers[0].owned);

    const moved = merged(answers[0].scenario, { prices: { provider: 'aws' } });
    expect(now.planOf(moved).verdict.option.price.usdPerGpuHour).toBe(9);
  });
});

it('gives a scenario from before providers and ownership the same figures', () => {
  const listed = { date: '2026-10-19', gpuHourUsd: { 'h100-sxm': 4.37, h200: 5.4 } };
  const prices = { gpuHourUsd: {}, listed, outputToInputRatio: 4, hostedUsdPerMillion: null };
  const { option, runnerUp } = planOf({ ...MEASURED, prices }).verdict;
  expect([option, runnerUp].map(({ server, bill }) => [server.engine.id, Math.round(bill.totalUsd)])).toEqual([
    ['vllm', 8184],
    ['trtllm', 8485],
  ]);
});

it('sets the throughput ratio of two GPUs against their price ratio', () => {
  const curves = [
    ownCurve('vllm', [[50, 2000, 100]], { gpu: 'h100-sxm', gpus: 2 }),
    ownCurve('vllm', [[50, 1500, 100]]),
  ];
  const plan = planOf(FIRST, { curves, prices: { gpuHourUsd: { 'h100-sxm': 4, h200: 4.8 } } });
  const [h100, h200] = ['h100-sxm', 'h200'].map((gpu) => yieldOf(gpu, engineById('vllm'), plan));
  expect(ratiosOf(h100, h200)).toEqual({ throughput: 1.5, price: 1.2 });
  expect(describeRatios(h100, h200)).toContain('for 1.2× the price: 20% cheaper per token');
});

it('calls a price old on its 91st day', () => {
  const days = ['2027-01-17T23:00Z', '2027-01-18T00:00Z'];
  expect(days.map((now) => isOld('2026-10-19', Date.parse(now)))).toEqual([false, true]);
});

it('shows any currency at the typed rate', () => {
  expect(moneyIn({ code: 'EUR', perUsd: 0.9 })(1000)).toBe('€900');
  expect(moneyIn({ code: 'JPY', perUsd: 150 })(8184)).toBe('¥1,227,600');
});

it('keeps an ordinary link under 300 characters, with all of its prices', () => {
  const scenarios = [
    { model: 'qwen3-32b', traffic: { requestsPerDay: 12_345, inputTokens: 3000 } },
    {
      gpus: ['h200', 'b200'],
      prices: { provider: 'coreweave' },
      ownership: { isChosen: true, serverUsd: { h200: 290_000 } },
    },
  ];
  for (const scenario of scenarios) expect(linkTo(planOf(scenario).scenario).length).toBeLessThan(300);
});

it.each([
  [{ gpusPerMachine: 8 }, 16],
  [{ gpusPerMachine: 1 }, 2],
])('bills a spare machine with %j', (prices, gpus) => {
  expect(planOf(ARTICLE, { prices, fleet: { hasSpareMachine: true } }).verdict.option.bill.billedGpus).toBe(gpus);
});

it("admits a GPU at the user's provider if its generation was run", () => {
  const exclusionsAt = (provider) =>
    planOf({ model: 'llama-3.1-8b', prices: { provider } })
      .options.filter(({ server }) => server.gpu.id === 'h100-nvl')
      .map(({ exclusion }) => exclusion);
  expect([new Set(exclusionsAt(null)), new Set(exclusionsAt('azure'))]).toEqual([
    new Set(['gpu-never-run']),
    new Set([null]),
  ]);
});

it('gives upkeep a line of its own, which leaves the compile tax as it is', () => {
  const answerWith = (hours) => {
    const engines = { vllm: { upkeepHoursPerMonth: hours }, 'trtllm-compiled': { upkeepHoursPerMonth: hours + 8 } };
    return reportPlan(planOf(ARTICLE, { operations: { engines, modelChangesPerMonth: 0 } }));
  };
  expect(answerWith(16).verdict.option.monthlyUsd).toEqual({
    gpus: expect.closeTo(3657.3),
    changes: 0,
    upkeep: 2400,
    total: expect.closeTo(6057.3),
  });
  for (const side of ['baseline', 'compiled'])
    expect(answerWith(16).compileTax[side]).toEqual(answerWith(0).compileTax[side]);
});
