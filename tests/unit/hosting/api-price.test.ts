import { afterEach, describe, expect, it, vi } from 'vitest';
import { reportPlan } from '@/lib/api/report';
import { apiPriceOf } from '@/lib/cost/api-price';
import { linkTo } from '@/lib/link/link';
import { readLink } from '@/lib/link/read-link';
import { parseScenario } from '@/lib/scenario/parse';
import { describeWays } from '@/lib/wording/hosting';
import { ARTICLE, planOf } from '../../support/plans';

vi.mock('@/data/hosted-prices.json', () => ({
  default: {
    date: '2026-10-15',
    source: { name: 'a feed' },
    providers: { plain: 'Plain', cached: 'Cached', short: 'Short' },
    offers: {
      'llama-3.3-70b': {
        short: { input: 0.1, output: 0.1, contextTokens: 4000 },
        plain: { input: 1, output: 2 },
        cached: { input: 2, cachedInput: 0.2, output: 4 },
      },
    },
  },
}));
vi.mock('@/data/closed-prices.json', () => ({
  default: {
    date: '2026-10-15',
    source: { name: 'a feed' },
    models: {
      maker: { input: 2, output: 10, contextTokens: 9000, variants: [{ from: '2027-03-01', input: 4, output: 20 }] },
    },
  },
}));

afterEach(() => vi.useRealTimers());

describe('a rate card', () => {
  const card = {
    input: 1,
    cachedInput: 0.2,
    cacheWrite: 1.25,
    output: 2,
    variants: [
      { aboveInputTokens: 4000, input: 3, output: 6 },
      { isBatch: true, input: 0.5, output: 1 },
    ],
  };
  const priceFor = (traffic) =>
    apiPriceOf(card, parseScenario({ traffic: { inputTokens: 4000, outputTokens: 500, ...traffic } }), '2027-01-15')
      .usdPerMillionOutput;

  it.each([
    ['plain requests', {}, 2 + 8 * 1],
    ['a shared prefix', { sharedPrefixShare: 0.75 }, 2 + 8 * (0.25 * 1 + 0.75 * 0.2)],
    [
      'sessions, which write each turn',
      { sessions: { atPeak: 1, historyShare: 0.75 } },
      2 + 8 * (0.25 * 1.25 + 0.75 * 0.2),
    ],
    ['every token of a prompt past the tier', { inputTokens: 5000 }, 6 + 10 * 3],
    ['a batch due in a day', { batch: { requests: 1, deadlineHours: 24 } }, 1 + 8 * 0.5],
    ['a batch due sooner', { batch: { requests: 1, deadlineHours: 23 } }, 2 + 8 * 1],
  ])('prices %s', (_name, traffic, usd) => expect(priceFor(traffic)).toBeCloseTo(usd));
});

describe('the provider', () => {
  const hostedFor = (traffic, prices = {}) => reportPlan(planOf({ gpus: ['h200'], traffic, prices })).hosted;
  const cached = { sharedPrefixShare: 0.5 };

  it('is the median of those whose bill is known and whose context is long enough', () => {
    const providers = [{}, cached, { inputTokens: 5000 }].map((traffic) => hostedFor(traffic).provider);
    expect(providers).toEqual(['plain', 'cached', 'cached']);
  });

  it("gives way to a better suited one, if it is only a link's", () => {
    const listedHosted = { date: '2026-01-01', model: 'llama-3.3-70b', provider: 'plain', input: 5, output: 5 };
    expect([{}, cached].map((traffic) => hostedFor(traffic, { listedHosted }).usdPerMillion.input)).toEqual([5, 2]);
  });

  it('is ruled out if its context is too short', () => {
    expect(hostedFor({ inputTokens: 3500 }, { hostedProvider: 'short' })).toMatchObject({
      ruledOutBy: 'context-too-short',
      isCheaper: null,
    });
  });

  it('gives an upper bound without a cached price, which decides only where the price could not matter', () => {
    // One replica is $3,657. The API is $4 per 1M output tokens, or $3 with free hits.
    const planAt = (millions) =>
      planOf(ARTICLE, {
        traffic: { ...cached, outputTokensPerMonth: millions * 1e6 },
        prices: { hostedProvider: 'plain' },
        operations: { modelChangesPerMonth: 0 },
      });
    const answers = [500, 1000, 2000].map((millions) => reportPlan(planAt(millions)).hosted);
    expect(answers.map(({ isCheaper, isUpperBound }) => [isCheaper, isUpperBound])).toEqual([
      [true, true],
      [null, true],
      [false, true],
    ]);
    const { monthly, finding } = describeWays(planAt(1000))[2];
    expect([monthly, finding]).toEqual([
      'at most $4,000',
      expect.stringContaining('Renting cannot be cheaper below 914M'),
    ]);
  });
});

describe('a closed model and seats', () => {
  const closed = { prices: { closedModel: 'maker' } };

  it('follows an announced change, on the day and in the forecast', () => {
    // 6,000M in and 3,000M out.
    vi.setSystemTime('2027-01-15');
    const plan = planOf(ARTICLE, closed);
    expect(reportPlan(plan)).toMatchObject({
      closed: { monthlyUsd: 42_000 },
      forecast: { closedUsd: 2 * 42_000 + 10 * 84_000 },
    });
    expect(describeWays(plan)[3].finding).toContain('From 1 Mar 2027 it is $84,000.');
    vi.setSystemTime('2027-03-01');
    expect(reportPlan(planOf(ARTICLE, closed)).closed.monthlyUsd).toBe(84_000);
  });

  it('travels in a link with its prices', () => {
    expect(readLink(linkTo(planOf(ARTICLE, closed).scenario)).scenario.prices.listedClosed).toMatchObject({
      model: 'maker',
      input: 2,
    });
  });

  it('is refused if unknown, and ruled out by its context', () => {
    expect(() => parseScenario({ prices: { closedModel: 'makr' } })).toThrow('unknown closed model "makr"');
    expect(reportPlan(planOf(ARTICLE, closed, { traffic: { inputTokens: 9000 } })).closed.ruledOutBy).toBe(
      'context-too-short',
    );
  });

  it('prices a seat for each person, and asks for people', () => {
    const seats = { prices: { seatUsdPerMonth: 39 } };
    const people = { traffic: { people: { count: 300, requestsPerDay: 40 } } };
    expect(reportPlan(planOf(ARTICLE, seats, people)).seats.monthlyUsd).toBe(11_700);
    expect(describeWays(planOf(ARTICLE, seats))[3].finding).toContain('number of people');
  });
});
