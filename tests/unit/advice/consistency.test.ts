import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { findingsOf, usdAtStake } from '@/lib/analysis/findings';
import { flipsOf } from '@/lib/analysis/flips';
import { moneyIn } from '@/lib/base/money';
import { ENGINES } from '@/lib/catalog/catalog';
import { plan } from '@/lib/plan/plan';
import { withValue } from '@/lib/scenario/paths';
import { restate } from '@/lib/scenario/restate';
import { readField } from '@/lib/scenario/typed-number';
import { USE_IDS } from '@/lib/scenario/uses';
import { volumeOf } from '@/lib/scenario/volume';
import { AMOUNT_PATHS, VOLUME_UNITS } from '@/lib/scenario/volume-units';
import { describeBreakEvenVolume, describeNeededSpeedup } from '@/lib/wording/compile-tax';
import { describeToBudget, describeTotal } from '@/lib/wording/option';
import { describeBillRange } from '@/lib/wording/option-detail';
import { describeVerdict } from '@/lib/wording/verdict';
import { describeFlips } from '@/lib/wording/what-ifs';
import { planOf } from '../../support/plans';

const money = moneyIn(null);

const ordinary = fc.record({
  model: fc.constantFrom('gpt-oss-120b', 'llama-3.3-70b', 'llama-3.1-8b', 'deepseek-r1', 'qwen3.5-27b'),
  gpus: fc.subarray(['h100-sxm', 'h200', 'b200', 'mi300x', 'l40s'], { minLength: 1, maxLength: 3 }),
  engines: fc.option(fc.subarray(['vllm', 'sglang', 'trtllm', 'trtllm-compiled'], { minLength: 1 }), { freq: 2 }),
  traffic: fc.record({
    use: fc.constantFrom('chat', ...USE_IDS),
    requestsPerDay: fc.integer({ min: 30, max: 75 }).map((tenths) => Math.round(10 ** (tenths / 10))),
  }),
  operations: fc.record({
    modelChangesPerMonth: fc.constantFrom(0, 1, 2, 8),
    assumedCompiledSpeedup: fc.constantFrom(null, 0.2),
  }),
});

const replanned = (result, path, value) =>
  plan(withValue(result.scenario, path, value), result.published, result.today);

const VERDICTS = fc
  .sample(fc.tuple(ordinary, fc.constantFrom(...VOLUME_UNITS)), 120)
  .map(([input, unit]) => {
    const { scenario, published, today } = planOf(input);
    return plan(restate(scenario, { unit }).scenario, published, today);
  })
  .filter(({ verdict }) => verdict.option)
  .map((result) => {
    const { reasons, confidence, caveats } = describeVerdict(result);
    const all = [...reasons, confidence, ...caveats, ...describeFlips(result)].join('\n');
    return { result, ...result.verdict, onEngines: reasons.at(-1), evidence: confidence, all };
  });

/** The verdicts whose text matches, each with the match. There must be some, or the test would say nothing. */
function saying(pattern) {
  const found = VERDICTS.map((each) => ({ ...each, match: each.all.match(pattern) })).filter(({ match }) => match);
  expect(found.length, `verdicts that say ${pattern}`).toBeGreaterThan(0);
  return found;
}

const figureIn = (text) => readField(text.match(/[\d,.]*\d[KMBT]?/)[0], { limit: { min: 0, max: 1e15 } }).value;

describe('the sentences of a verdict', () => {
  it('give one figure for the engines', () => {
    for (const { onEngines, evidence, comparison, all } of VERDICTS) {
      const figures = `${onEngines} ${comparison ? evidence : ''}`.match(/\$[\d,.]+|[\d.]+%/g) ?? [];
      expect(figures.length, all).toBeLessThanOrEqual(1);
    }
  });

  it('claim no lead for an engine that costs the same as another', () => {
    for (const { confidence, doubt, all } of saying(/costs the same/)) {
      expect(['tie', 'unranked', 'pair-disagrees'], all).toContain(doubt ?? confidence);
    }
  });

  it('call nothing a tie where the next engine costs more', () => {
    for (const { confidence, option, runnerUp, all } of saying(/^[\w -]+ would cost (≈?\$|\d)/m)) {
      expect(confidence, all).not.toBe('tie');
      expect(runnerUp.bill.totalUsd, all).toBeGreaterThanOrEqual(option.bill.totalUsd);
    }
  });

  it('call the choice disputed just where like-for-like runs favour another engine', () => {
    for (const { option, doubt, match, all } of saying(/\), ([\w -]+) would cost less than/)) {
      expect(doubt === 'pair-disagrees', all).toBe(match[1] !== option.server.engine.name);
    }
  });

  it('name no engine that the user excluded', () => {
    for (const { result, all } of VERDICTS) {
      const named = all.match(/TensorRT-LLM compiled|TensorRT-LLM|vLLM|SGLang/g) ?? [];
      const allowed = ENGINES.filter((engine) => result.engines.includes(engine)).map(({ name }) => name);
      expect(allowed, all).toEqual(expect.arrayContaining(named));
    }
  });

  it('put the expected bill inside its range, whose top is the figure to budget', () => {
    for (const { option } of VERDICTS.filter(({ option }) => option.billRange?.high)) {
      const budget = describeToBudget(option, money);
      const bills = [option.billRange.low, option.bill, option.billRange.high];
      const [low, expected, high] = bills.map(({ totalUsd }) => Math.floor(totalUsd));
      expect([low, expected, high]).toEqual([low, expected, high].sort((a, b) => a - b));
      expect(figureIn(budget)).toBeGreaterThanOrEqual(figureIn(describeTotal(option, money)));
      if (high > expected) expect(figureIn(budget)).toBeGreaterThanOrEqual(high);
      expect(describeBillRange(option, money).match(/to (\$[\d,.]+)$/)?.[1] ?? budget).toBe(budget);
    }
  });

  it('say that fewer GPUs may do, or that more may be needed, only of fewer or more', () => {
    for (const { option, match, all } of saying(/([\d,]+) GPUs? may be enough|may need ([\d,]+) GPUs/)) {
      const [, fewer, more] = match;
      expect(Math.sign(figureIn(fewer ?? more) - option.bill.billedGpus), all).toBe(fewer ? -1 : 1);
    }
  });

  it('call a hosted API cheaper only below the bill', () => {
    for (const { option, match, all } of saying(/hosted API .*?cheaper.*?(\$[\d,.]*\d)/)) {
      expect(figureIn(match[1]), all).toBeLessThan(option.bill.totalUsd);
    }
  });

  it('come in the order of the dollars at stake, with none within the noise', () => {
    for (const { result, option } of VERDICTS) {
      const stakes = findingsOf(result).flatMap((finding) => usdAtStake(finding, option, result) ?? []);
      expect(stakes).toEqual(stakes.toSorted((a, b) => b - a));
      expect(Math.min(...stakes)).toBeGreaterThan(0.05 * option.bill.totalUsd);
    }
  });
});

describe('a printed threshold, typed back', () => {
  const atAmount = (result, text) => replanned(result, AMOUNT_PATHS[volumeOf(result.scenario).unit], figureIn(text));

  it('changes the engine as it says', () => {
    const flipping = VERDICTS.filter(({ result }) => flipsOf(result).length > 0);
    expect(flipping.length).toBeGreaterThan(0);
    for (const { result } of flipping) {
      for (const line of describeFlips(result)) {
        const [, name, clauses] = line.match(/^(.+?) ((?:at|from|up to) .*)/);
        for (const clause of clauses.split(', or ')) {
          for (const figure of clause.match(/\d[\d.]*[KMBT]?/g)) {
            const typed = clause.includes('model changes')
              ? replanned(result, 'operations.modelChangesPerMonth', figureIn(figure))
              : atAmount(result, figure);
            expect(typed.verdict.option.server.engine.name, `${figure} in ${line}`).toBe(name);
          }
        }
      }
    }
  });

  const taxes = VERDICTS.filter(({ option }) => !option.bill.isBatch).map(({ result }) => ({
    result,
    ...compileTaxOf(result),
  }));
  const pays = (result) => compileTaxOf(result).compiled.bill.totalUsd < compileTaxOf(result).baseline.bill.totalUsd;

  it('makes a build pay, as a volume', () => {
    const paying = taxes.filter(({ breakEven }) => breakEven?.wholeGpus.lasting && breakEven.wholeGpus.isExact);
    expect(paying.length).toBeGreaterThan(0);
    for (const { result, breakEven } of paying) {
      const text = describeBreakEvenVolume(breakEven.wholeGpus.lasting, result.scenario);
      expect(pays(atAmount(result, text)), text).toBe(true);
    }
  });

  it('makes a build pay, as a speed-up, and then some speed-up pays per token too', () => {
    const paying = taxes.filter(({ requiredSpeedup }) => requiredSpeedup?.wholeGpus);
    expect(paying.length).toBeGreaterThan(0);
    for (const { result, requiredSpeedup } of paying) {
      const speedup = figureIn(describeNeededSpeedup(requiredSpeedup.wholeGpus)) / 100;
      expect(pays(replanned(result, 'operations.assumedCompiledSpeedup', speedup))).toBe(true);
      expect(requiredSpeedup.perToken).not.toBeNull();
    }
  });
});
