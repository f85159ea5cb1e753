import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compareHosted } from '@/lib/analysis/hosted';
import { crossoversOf } from '@/lib/analysis/search';
import { lowestWayOf } from '@/lib/analysis/ways';
import { reportModels } from '@/lib/api/compare';
import { reportPlan } from '@/lib/api/report';
import { MODELS } from '@/lib/catalog/catalog';
import { HOSTED_LIST } from '@/lib/catalog/hosted-list';
import { hostedListSchema } from '@/lib/catalog/price-schema';
import { billForReplicas } from '@/lib/cost/bill';
import { hostedOfferOf, hostedOffersFor } from '@/lib/cost/hosted-price';
import { Staircase } from '@/lib/cost/staircase';
import { UNNAMED_FINE_TUNE } from '@/lib/scenario/defaults';
import { withModel, withOwnCurves } from '@/lib/scenario/edit';
import { parseScenario } from '@/lib/scenario/parse';
import { describeWays } from '@/lib/wording/hosting';
import { hostingNotice } from '@/lib/wording/hosting-notice';
import { modelRowOf } from '@/lib/wording/model-table';
import { ARTICLE, FIRST, ownCurve, planOf } from '../../support/plans';

const NO_CHANGES = { engines: ['vllm'], operations: { modelChangesPerMonth: 0 } };
const quote = (input, output) => ({ prices: { hostedUsdPerMillion: { input, output } } });
const listed = {
  prices: { listedHosted: { date: '2026-10-15', model: 'llama-3.3-70b', provider: 'groq', input: 0.1, output: 0.3 } },
};

describe('one replica at $5.01 an hour against an API', () => {
  it('costs $7,500 hosted and breaks even at 1.463B', () => {
    // 3,000M x $1.50 + 6,000M x $0.50. The replica is 730 x $5.01 = $3,657.30, over $2.50 per 1M output.
    const plan = planOf(ARTICLE, NO_CHANGES, quote(0.5, 1.5));
    const { hosted } = reportPlan(plan);
    expect(hosted.monthlyUsd).toBeCloseTo(7500, 6);
    expect(hosted.breakEvenOutputTokensPerMonth).toBeCloseTo(1.46292e9, -2);
    expect(hostingNotice(plan)).toBeNull();
    expect(describeWays(plan)[2].finding).toBe('Renting is cheaper from 1.47B output tokens per month.');
  });

  it('never breaks even at $0.10 and $0.30, says so, and still names the engine', () => {
    // $0.50 per 1M output, where the replica costs $0.75 even at full load.
    const { hosted, verdict } = reportPlan(planOf(ARTICLE, NO_CHANGES, quote(0.1, 0.3)));
    expect(hosted).toMatchObject({ monthlyUsd: 1500, breakEvenOutputTokensPerMonth: null, isCheaper: true });
    expect(verdict.engine).toBe('vllm');
    expect(verdict.reasons[0]).toContain('A hosted API is cheaper: $1,500 per month');
  });

  it('tries another engine before it says never', () => {
    // $0.70 per 1M lies between vLLM's $0.752 and the compiled engine's $0.663.
    const plan = planOf(ARTICLE, quote(0, 0.7));
    expect(plan.verdict.engine).toBe('vllm');
    expect(reportPlan(plan).hosted.breakEvenSetup.engine).toBe('trtllm-compiled');
  });

  it("lets no estimate break even where the user's own run does not", () => {
    const slow = { curves: [ownCurve('vllm', [[8, 300, 100]])], engines: ['vllm'] };
    expect(compareHosted(planOf(FIRST, slow, quote(0, 5))).breakEven).toBeNull();
  });
});

describe('the staircase against the line', () => {
  const change = { buildMinutes: 0, loadSeconds: 0, hoursPerChange: 0, upkeepHoursPerMonth: 0 };
  const usage = { peakToMean: 1, headroom: 0, minReplicas: 1, modelChangesPerMonth: 1, engineerHourUsd: 100 };
  // $730 per month for 1B tokens per month.
  const replica = { gpusPerReplica: 1, gpusPerMachine: 1, usdPerGpuHour: 1, capacityTokPerS: 1e9 / 2_628_000, change };

  function apiBreakEven(own, demand, usdPerMillion) {
    const staircase = new Staircase([{ replica: own }], demand);
    const found = crossoversOf([staircase], (volume) => staircase.usdAt(volume) < (volume * usdPerMillion) / 1e6);
    return found.first === null ? null : found;
  }

  it('crosses several times', () => {
    // At $1 per 1M the second and third replicas lose the lead ($1,460 at 1B, $2,190 at 2B); the fourth keeps it.
    const { first, lasting } = apiBreakEven(replica, usage, 1);
    expect([first / 1e9, lasting / 1e9]).toEqual([expect.closeTo(0.73), expect.closeTo(2.19)]);
  });

  it('never crosses a free API', () => expect(apiBreakEven(replica, usage, 0)).toBeNull());

  it('agrees with a walk over every step', () => {
    const cases = fc.record({
      gpusPerMachine: fc.constantFrom(1, 4, 8),
      gpusPerReplica: fc.constantFrom(1, 2, 8),
      minReplicas: fc.integer({ min: 1, max: 12 }),
      hoursPerChange: fc.integer({ min: 0, max: 40 }),
      markup: fc.constantFrom(0.9, 1.0731, 1.3137, 2.6113, 19.17),
    });
    fc.assert(
      fc.property(cases, ({ minReplicas, hoursPerChange, markup, ...packing }) => {
        const own = { ...replica, ...packing, change: { ...change, loadSeconds: 60, hoursPerChange } };
        const demand = { ...usage, minReplicas };
        const apiUsdPerBillion = 730 * packing.gpusPerReplica * markup;
        const steps = Array.from({ length: 400 }, (_, i) => ({
          n: i + minReplicas,
          billions: billForReplicas(own, i + minReplicas, demand).totalUsd / apiUsdPerBillion,
        }));
        const first = steps.find(({ n, billions }) => billions < n);
        const found = apiBreakEven(own, demand, apiUsdPerBillion / 1000);
        expect(found === null).toBe(first === undefined);
        if (!first) return;
        const last = steps.findLast(({ n, billions }) => n === minReplicas || billions > n - 1);
        expect(found.first / 1e9).toBeCloseTo(first.billions, 6);
        if (found.isExact) expect(found.lasting / 1e9).toBeCloseTo(last.billions, 6);
        // Past 100 replicas the search samples, so it may pass over a last stretch that is within 2%.
        expect(
          billForReplicas(own, last.n, demand).totalUsd /
            (apiUsdPerBillion * Math.max(last.n - 1, found.lasting / 1e9)),
        ).toBeLessThan(1.02);
      }),
    );
  });
});

describe('hosted prices', () => {
  it('lists every catalogue model, each under a named provider', () => {
    const { offers, providers } = hostedListSchema.parse(HOSTED_LIST);
    expect(Object.keys(offers).sort()).toEqual(MODELS.map(({ id }) => id).sort());
    expect(Object.keys(providers)).toEqual(expect.arrayContaining(Object.values(offers).flatMap(Object.keys)));
  });

  it('takes the median provider unless one is chosen', () => {
    const scenario = parseScenario({});
    const offers = hostedOffersFor(scenario);
    const cheaper = offers.findIndex(({ provider }) => provider === hostedOfferOf(scenario).provider);
    expect([0, 1]).toContain(cheaper - (offers.length - 1 - cheaper));
    expect(hostedOfferOf(parseScenario({ prices: { hostedProvider: offers[0].provider } }))).toEqual(offers[0]);
  });

  it('names the cheapest provider beside the median', () => {
    const plan = planOf(FIRST);
    const [{ input, output }] = hostedOffersFor(plan.scenario);
    const usd = Math.round(3000 * (input + output)).toLocaleString('en-US');
    expect(describeWays(plan)[2].finding).toContain(`The cheapest listed is $${usd}`);
  });

  it("never carries one model's price over to another", () => {
    const next = withModel(parseScenario({ prices: { ...listed.prices, ...quote(9, 9).prices } }), 'qwen3-8b');
    expect(hostedOfferOf(next).model).toBe('qwen3-8b');
  });

  it('drops a quote when a curve of another model is imported', () => {
    const quoted = parseScenario(quote(9, 9));
    const after = (model) =>
      withOwnCurves(quoted, [ownCurve('vllm', [[8, 300]], { model })]).prices.hostedUsdPerMillion;
    expect([after('qwen3-8b'), after(quoted.model)]).toEqual([null, { input: 9, output: 9 }]);
  });

  it('still knows of a fine-tune after a change of model, unless it was a named one', () => {
    const after = (fineTune) => withModel(parseScenario({ fineTune }), 'qwen3-8b').fineTune;
    expect([after(UNNAMED_FINE_TUNE), after({ name: 'support-70b' })]).toEqual([UNNAMED_FINE_TUNE, null]);
  });

  it('has none for a model that nobody lists', () => {
    expect(reportPlan(planOf(FIRST, { model: 'custom', customModel: MODELS[0] })).hosted).toBeNull();
  });
});

describe('an API that may not be used', () => {
  it('asks, until it is told', () => {
    expect(hostingNotice(planOf(FIRST, listed))).toBe(
      'A hosted API is cheaper: $1,200 per month at Groq, unless you serve a fine-tune or your data must stay on site.',
    );
  });

  it.each([
    ['fine-tune', { fineTune: { name: 'ours' } }],
    ['fine-tune', { operations: { modelChangesPerMonth: 4 } }],
    ['on-site-data', { operations: { dataStaysOnSite: true } }],
    ['on-site-data', { operations: { dataStaysOnSite: true }, ...quote(0.1, 0.1) }],
  ])('does not decide for %s', (ruledOutBy, scenario) => {
    const plan = planOf(FIRST, listed, scenario);
    expect(compareHosted(plan)).toMatchObject({ ruledOutBy, isCheaper: null });
    expect(hostingNotice(plan)).toBeNull();
    expect(lowestWayOf(plan)).not.toBe('hosted');
    expect([modelRowOf(plan).hostedUsd, reportModels([plan])[0].hostedMonthlyUsd]).toEqual([null, null]);
  });

  it("counts the user's own quote for a fine-tune", () => {
    expect(compareHosted(planOf(FIRST, { fineTune: { name: 'ours' } }, quote(0.1, 0.1))).isCheaper).toBe(true);
  });
});
