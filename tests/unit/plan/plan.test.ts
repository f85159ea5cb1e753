import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { reportPlan } from '@/lib/api/report';
import { moneyIn } from '@/lib/base/money';
import { GPUS, MODELS } from '@/lib/catalog/catalog';
import { preferredCurve } from '@/lib/performance/choose-curve';
import { FIELDS } from '@/lib/scenario/fields';
import { PRESETS } from '@/lib/scenario/presets';
import { describeCompileTax } from '@/lib/wording/compile-tax';
import { describeRuledOut } from '@/lib/wording/reasons';
import { describeVerdict } from '@/lib/wording/verdict';
import { workingOf } from '@/lib/wording/working';
import { ARTICLE, FIRST, planOf } from '../../support/plans';

const scenarios = fc.record({
  model: fc.constantFrom('llama-3.3-70b', 'llama-3.1-8b', 'gpt-oss-120b', 'deepseek-r1', 'qwen3-32b', 'gemma-3-27b'),
  gpus: fc.subarray(['h100-sxm', 'h200', 'b200', 'mi300x', 'l40s'], { minLength: 1 }),
  traffic: fc.record({
    outputTokensPerMonth: fc.integer({ min: 1, max: 1e5 }).map((n) => n * 1e7),
    inputTokens: fc.oneof(fc.constant(922), fc.integer({ min: 50, max: 20_000 })),
    outputTokens: fc.oneof(fc.constant(922), fc.integer({ min: 20, max: 4000 })),
  }),
  target: fc.record({ ttftMs: fc.integer({ min: 200, max: 10_000 }), tokPerSPerUser: fc.integer({ min: 5, max: 80 }) }),
  prices: fc.record({ outputToInputRatio: fc.integer({ min: 1, max: 10 }) }),
});

describe('choosing curves', () => {
  const curve = (name, date, points, origin = 'published') => ({
    name,
    date,
    origin,
    points: Array.from({ length: points }, (_, i) => ({ concurrency: i + 1, outputTokPerS: 10 })),
  });

  it.each([
    [[curve('old', '2025-10', 7), curve('new', '2026-02-01', 3), curve('thin', '2026-06-01', 2)], 'new'],
    [[curve('two', '2025-10', 2), curve('one', '2026-06-01', 1)], 'two'],
    [[curve('full', '2026-06-01', 7), curve('mine', undefined, 1, 'typed')], 'mine'],
  ])('prefers own, then new and full, then fullest (%#)', (curves, name) =>
    expect(preferredCurve(curves).name).toBe(name),
  );

  it('keeps flagged curves out until asked', () => {
    const hasSpheron = (scenario) => planOf(FIRST, scenario).curves.some(({ source }) => source === 'spheron-2026-03');
    expect([hasSpheron({}), hasSpheron({ allow: { flaggedCurves: true } })]).toEqual([false, true]);
  });

  it("takes a pinned source's precision, and its curves alone", () => {
    const { scenario, options } = planOf({
      model: 'qwen3.5-397b-a17b',
      pin: { source: 'aic-inferencex' },
      precision: 'fp8',
    });
    expect(new Set(options.map(({ curve: { basis } }) => basis?.source))).toEqual(new Set(['aic-inferencex']));
    expect([scenario.precision, planOf(ARTICLE).scenario.precision]).toEqual(['fp8', 'fp8']);
  });
});

describe('published figures', () => {
  it.each([
    ['published-70b', { vllm: 0.75, sglang: 0.72, 'trtllm-compiled': 0.66 }, 2],
    ['sweep-8b', { vllm: 0.206, sglang: 0.21, trtllm: 0.228 }, 3],
  ])('come out of the %s preset', (id, usdPerMillion, digits) => {
    const { summaries } = planOf(PRESETS.find((preset) => preset.id === id).scenario);
    const got = summaries.map(({ engine, best }) => [engine.id, Number(best.atFullLoad.allOnOutput.toFixed(digits))]);
    expect(Object.fromEntries(got)).toEqual(usdPerMillion);
  });

  it.each(PRESETS)('the $id preset has a verdict', ({ scenario }) =>
    expect(planOf(scenario).verdict.option).not.toBeNull(),
  );
});

describe('any plan', () => {
  const byKey = (result) => new Map(result.options.map((option) => [option.key, option]));

  it('costs no less at a higher volume', () => {
    fc.assert(
      fc.property(scenarios, fc.double({ min: 1, max: 3, noNaN: true }), (scenario, growth) => {
        const before = byKey(planOf(scenario));
        const outputTokensPerMonth = scenario.traffic.outputTokensPerMonth * growth;
        for (const { key, bill } of planOf(scenario, { traffic: { outputTokensPerMonth } }).options) {
          expect(bill.totalUsd).toBeGreaterThanOrEqual(before.get(key).bill.totalUsd);
        }
      }),
    );
  });

  it('costs no less under a tighter target', () => {
    const tightening = fc.double({ min: 1, max: 3, noNaN: true });
    fc.assert(
      fc.property(scenarios, tightening, tightening, (scenario, sooner, faster) => {
        const loose = byKey(planOf(scenario));
        const target = {
          ttftMs: scenario.target.ttftMs / sooner,
          tokPerSPerUser: scenario.target.tokPerSPerUser * faster,
        };
        for (const { key, bill } of planOf(scenario, { target }).options) {
          expect(bill.totalUsd).toBeGreaterThanOrEqual(loose.get(key).bill.totalUsd);
        }
      }),
    );
  });

  it('has input and output prices that add up to the bill, inside its range', () => {
    fc.assert(
      fc.property(scenarios, (scenario) => {
        const { outputTokensPerMonth, inputTokens, outputTokens } = scenario.traffic;
        const outputMillions = outputTokensPerMonth / 1e6;
        const inputMillions = (outputMillions * inputTokens) / outputTokens;
        for (const { atYourTraffic, bill, billRange } of planOf(scenario).options) {
          expect(
            (atYourTraffic.input * inputMillions + atYourTraffic.output * outputMillions) / bill.totalUsd,
          ).toBeCloseTo(1, 9);
          expect((atYourTraffic.blended * (inputMillions + outputMillions)) / bill.totalUsd).toBeCloseTo(1, 9);
          expect(billRange?.low.totalUsd ?? 0).toBeLessThanOrEqual(bill.totalUsd);
          expect(billRange?.high?.totalUsd ?? Infinity).toBeGreaterThanOrEqual(bill.totalUsd);
        }
      }),
    );
  });

  it('shows no NaN or Infinity, even at the limits', () => {
    const ends = (section, ...names) => {
      const endsOf = ({ limit }) => fc.constantFrom(limit.min, limit.max, undefined);
      return fc.record(Object.fromEntries(names.map((name) => [name, endsOf(FIELDS[section][name])])));
    };
    const extremes = fc.record({
      model: fc.constantFrom(...MODELS.map(({ id }) => id)),
      gpus: fc.subarray(
        GPUS.map(({ id }) => id),
        { minLength: 1, maxLength: 3 },
      ),
      speculation: ends('speculation', 'acceptance'),
      traffic: ends(
        'traffic',
        'outputTokensPerMonth',
        'inputTokens',
        'outputTokens',
        'peakToMean',
        'sharedPrefixShare',
      ),
      target: ends('target', 'ttftMs', 'tokPerSPerUser'),
      fleet: ends('fleet', 'headroom', 'minReplicas'),
      operations: ends('operations', 'modelChangesPerMonth', 'engineerHourUsd'),
    });
    fc.assert(
      fc.property(extremes, (scenario) => {
        const result = planOf(scenario);
        const { option } = result.verdict;
        const shown = [
          reportPlan(result),
          describeVerdict(result),
          describeCompileTax(compileTaxOf(result), moneyIn(null)),
          option && workingOf(option, result),
        ];
        const text = JSON.stringify(shown, (_key, value) => (typeof value === 'number' ? String(value) : value));
        expect(text.match(/.{0,60}(NaN|Infinity|undefined)/)?.[0]).toBeUndefined();
      }),
      { numRuns: 150 },
    );
  });

  it.each(MODELS.map(({ id }) => id))('prices %s on every GPU, or says why not', (model) => {
    const { options, unpriced, ruledOut } = planOf({ model });
    const answered = new Set([...options, ...unpriced, ...ruledOut].map(({ server }) => server.gpu));
    expect(answered).toEqual(new Set(GPUS));
    for (const { bill } of options) expect(bill.totalUsd).toBeGreaterThan(0);
    for (const each of ruledOut) expect(describeRuledOut(each)).toMatch(/^(?!.*(NaN|undefined|Infinity)).{20,}\.$/);
  });
});
