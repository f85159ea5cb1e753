import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { flipsOf } from '@/lib/analysis/flips';
import { compareHosted } from '@/lib/analysis/hosted';
import { isClearlyBelow } from '@/lib/analysis/noise';
import { MODELS } from '@/lib/catalog/catalog';
import { TIE } from '@/lib/cost/staircase';
import { planOfContenders } from '@/lib/plan/plan';
import { billOf, planOf, volume } from '../../support/plans';

const GPU_IDS = ['h100-sxm', 'h200', 'b200', 'mi300x', 'l40s'];
const logBetween = (min, max) => fc.integer({ min: 0, max: 1000 }).map((step) => min * (max / min) ** (step / 1000));
const volumes = logBetween(1e7, 1e12);
const factors = logBetween(1, 3);
const measuredModels = fc.constantFrom('llama-3.3-70b', 'llama-3.1-8b', 'gpt-oss-120b', 'deepseek-r1', 'qwen3-32b');

const scenarios = fc.record({
  model: fc.oneof(measuredModels, fc.constantFrom(...MODELS.map(({ id }) => id))),
  gpus: fc.option(fc.subarray(GPU_IDS, { minLength: 1 }), { freq: 2 }),
  traffic: fc.record({
    outputTokensPerMonth: volumes,
    inputTokens: fc.oneof(fc.constant(922), logBetween(100, 20_000)),
    outputTokens: fc.oneof(fc.constant(922), logBetween(50, 4000)),
    sharedPrefixShare: fc.constantFrom(0, 0, 0.5),
  }),
  target: fc.record({
    ttftMs: logBetween(500, 10_000),
    ttftPercentile: fc.constantFrom('typical', 'typical', 95),
    tokPerSPerUser: logBetween(5, 60),
  }),
  fleet: fc.record({ minReplicas: fc.integer({ min: 1, max: 3 }) }),
  ownership: fc.record({ isChosen: fc.constantFrom(false, false, true) }),
  operations: fc.record({ modelChangesPerMonth: fc.constantFrom(0, 0.5, 1, 2, 30) }),
});

const holds = (...args) => fc.assert(fc.property(scenarios, ...args), { numRuns: 40 });

describe('over random scenarios', () => {
  it('the cheapest option that can win wins, to within a tie', () =>
    holds((scenario) => {
      const { verdict, options } = planOf(scenario);
      const cheapest = options.find(({ exclusion }) => !exclusion);
      expect(verdict.option === null).toBe(options.length === 0);
      if (!cheapest) return;
      expect(options).toContain(verdict.option);
      expect(verdict.option.exclusion).toBeNull();
      expect(verdict.option.bill.totalUsd).toBeLessThanOrEqual(cheapest.bill.totalUsd * TIE);
    }));

  it('a what-if over the contenders alone gives the same verdict', () =>
    holds((scenario) => {
      const whole = planOf(scenario);
      const { option } = planOfContenders(whole.scenario, whole.published).verdict;
      expect([option?.key, option?.bill]).toEqual([whole.verdict.option?.key, whole.verdict.option?.bill]);
    }));

  it('a what-if that sizes only what could beat some bill keeps a verdict that does, and invents none', () =>
    holds(logBetween(0.5, 3), (scenario, factor) => {
      const { verdict, scenario: settled, published } = planOf(scenario);
      const belowUsd = (verdict.option?.bill.totalUsd ?? 1e4) * factor;
      const ifBelow = ({ option }) =>
        option && isClearlyBelow(option.bill.totalUsd, belowUsd) ? [option.key, option.bill] : null;
      expect(ifBelow(planOfContenders(settled, published, { belowUsd }).verdict)).toEqual(ifBelow(verdict));
    }));

  it('the bill does not fall as volume rises', () =>
    holds((scenario) => {
      const bills = Array.from({ length: 15 }, (_, step) =>
        billOf(scenario, volume(scenario.traffic.outputTokensPerMonth * 1.1 ** step)),
      );
      bills.forEach((usd, step) => {
        expect(usd * TIE).toBeGreaterThanOrEqual(Math.max(...bills.slice(0, step)));
      });
    }));

  it('a tighter target does not lower the bill', () =>
    holds(factors, factors, fc.constantFrom(95, 99), (scenario, sooner, faster, ttftPercentile) => {
      const { ttftMs, tokPerSPerUser } = scenario.target;
      const loose = planOf(scenario);
      const winnable = new Set(loose.options.filter(({ exclusion }) => !exclusion).map(({ key }) => key));
      for (const target of [{ ttftMs: ttftMs / sooner, tokPerSPerUser: tokPerSPerUser * faster }, { ttftPercentile }]) {
        const { option } = planOf(scenario, { target }).verdict;
        // Once nothing that could win meets the target, the rest may win, and those can be cheaper.
        if (!option || (loose.verdict.option && !winnable.has(option.key) && !scenario.gpus)) continue;
        expect(option.bill.totalUsd * TIE).toBeGreaterThanOrEqual(billOf(scenario));
      }
    }));

  it('a higher price does not lower the bill', () =>
    holds(fc.constantFrom(...GPU_IDS), factors, (scenario, gpu, factor) => {
      const at = (usd) => billOf(scenario, { prices: { gpuHourUsd: { [gpu]: usd } } });
      expect(at(3 * factor) * TIE).toBeGreaterThanOrEqual(at(3));
    }));

  it('what can win, and every break-even, is the same at any volume', () =>
    holds(volumes, logBetween(0.2, 20), (scenario, otherVolume, output) => {
      const figuresAt = (...changes) => {
        const asked = {
          prices: { hostedUsdPerMillion: { input: 0, output } },
          operations: { assumedCompiledSpeedup: 0.2 },
        };
        const result = planOf(scenario, asked, ...changes);
        const { first, lasting } = compareHosted(result).breakEven ?? {};
        const { wholeGpus, outputTokensPerMonth } = compileTaxOf(result).breakEven ?? {};
        const winnable = result.options.filter(({ exclusion }) => !exclusion).map(({ key }) => key);
        return { first, lasting, wholeGpus, outputTokensPerMonth, winnable: winnable.sort() };
      };
      // A field that moves no bill, so that the second plan is not answered from the first one's cache.
      expect(figuresAt(volume(otherVolume), { prices: { outputToInputRatio: 5 } })).toEqual(figuresAt());
    }));

  it('the hosted break-evens are true of the bill', () =>
    holds(logBetween(1.1, 5), (scenario, markup) => {
      const usdPerToken = (billOf(scenario, volume(1e13)) / 1e13) * markup;
      if (usdPerToken > 0.01) return;
      const quote = { prices: { hostedUsdPerMillion: { input: 0, output: usdPerToken * 1e6 } } };
      const { first, lasting } = compareHosted(planOf(scenario, quote)).breakEven;
      const overHosted = (tokens) => billOf(scenario, volume(tokens)) / (tokens * usdPerToken);
      expect(overHosted(first * 0.99)).toBeGreaterThan(1);
      for (const tokens of [first, lasting, lasting * 1.01, lasting * 1.3, lasting * 7])
        expect(overHosted(tokens)).toBeLessThanOrEqual(TIE);
    }));

  it('each flip happens', () =>
    holds((scenario) => {
      for (const { input, at, engine } of flipsOf(planOf(scenario))) {
        const section = input === 'outputTokensPerMonth' ? 'traffic' : 'operations';
        expect(planOf(scenario, { [section]: { [input]: at } }).verdict.engine).toBe(engine);
      }
    }));
});
