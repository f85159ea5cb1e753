import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { billSteps } from '@/lib/analysis/bill-steps';
import { crossoversOf } from '@/lib/analysis/search';
import { monthlyBill, waitSeconds } from '@/lib/cost/bill';
import { perTokenBreakEven, requiredSpeedup } from '@/lib/cost/break-even';
import { billedGpus, tokensPerMonthPerReplica } from '@/lib/cost/fleet';
import { Staircase } from '@/lib/cost/staircase';
import { unitPrices, usdPerMillionAtFullLoad } from '@/lib/cost/unit-prices';

const h100 = { gpusPerReplica: 1, gpusPerMachine: 1, usdPerGpuHour: 5.01 };
const vllm = {
  ...h100,
  capacityTokPerS: 1850,
  change: { buildMinutes: 0, loadSeconds: 62, hoursPerChange: 0, upkeepHoursPerMonth: 0 },
};
const compiled = {
  ...h100,
  capacityTokPerS: 2100,
  change: { buildMinutes: 28, loadSeconds: 90, hoursPerChange: 2, upkeepHoursPerMonth: 0 },
};
const usage = {
  outputTokensPerMonth: 3e9,
  peakToMean: 1,
  headroom: 0,
  minReplicas: 1,
  modelChangesPerMonth: 4,
  engineerHourUsd: 150,
};
const at = (outputTokensPerMonth, base = usage) => ({ ...base, outputTokensPerMonth });
const SECONDS = 730 * 3600;

function crossovers(baseline, rival, base) {
  const [without, withIt] = [baseline, rival].map((replica) => new Staircase([{ replica }], base));
  return crossoversOf([without, withIt], (volume) => withIt.usdAt(volume) < without.usdAt(volume));
}

const replicas = fc.record({
  capacityTokPerS: fc.integer({ min: 200, max: 5000 }),
  gpusPerReplica: fc.constantFrom(1, 2, 4),
  gpusPerMachine: fc.constantFrom(1, 1, 8),
  usdPerGpuHour: fc.constantFrom(2, 3.5, 5.01),
  change: fc.record({
    buildMinutes: fc.nat(60),
    loadSeconds: fc.nat(300),
    hoursPerChange: fc.nat(8),
    upkeepHoursPerMonth: fc.nat(40),
  }),
});
const usages = fc.record({
  outputTokensPerMonth: fc.integer({ min: 1, max: 1e6 }).map((millions) => millions * 1e6),
  peakToMean: fc.constantFrom(1, 1.5, 4),
  headroom: fc.constantFrom(0, 0.2),
  minReplicas: fc.integer({ min: 1, max: 3 }),
  modelChangesPerMonth: fc.nat(30),
  engineerHourUsd: fc.nat(300),
});

describe('the bill', () => {
  it('prices a million tokens at full load', () => {
    // 1,850 tok/s is 6.66M tokens an hour.
    expect(usdPerMillionAtFullLoad({ usdPerHour: 5.01, outputTokPerS: 1850 })).toBeCloseTo(5.01 / 6.66, 10);
  });

  it('adds changes to GPUs', () => {
    const bill = monthlyBill(compiled, usage);
    expect(bill.gpusUsd).toBeCloseTo(3657.3);
    // 29.5 minutes of GPU, and two hours of an engineer.
    expect(bill.oneChangeUsd).toBeCloseTo(2.463 + 300);
    expect(bill.totalUsd).toBeCloseTo(3657.3 + 4 * 302.463);
    expect(waitSeconds(compiled.change)).toBe(1770);
  });

  it.each([
    // 100B a month is 38,052 tok/s, or 20.6 replicas.
    [at(1e11), 21],
    [{ ...at(1e11), peakToMean: 2, headroom: 0.2 }, 52],
    [at(3 * 1850 * SECONDS), 3],
    [at(3 * 1850 * SECONDS + 1), 4],
    [{ ...at(1), minReplicas: 2 }, 2],
  ])('buys whole replicas (%#)', (demand, count) => expect(monthlyBill(vllm, demand).replicas).toBe(count));

  it.each([
    [5, 2, 8, 16],
    [3, 3, 8, 16],
    [1, 12, 8, 16],
    [3, 2, 1, 6],
  ])('packs %i replicas of %i GPUs into machines of %i', (count, gpusPerReplica, gpusPerMachine, gpus) => {
    expect(billedGpus(count, { gpusPerReplica, gpusPerMachine })).toBe(gpus);
  });

  it.each([
    [1, 1, 1],
    [3, 1, 4],
    [1, 4, 4],
    [5, 1, 8],
    [9, 1, 16],
  ])('fits %i replicas into servers of %i GPUs or more: %i GPUs', (count, smallestMachineGpus, gpus) => {
    expect(billedGpus(count, { gpusPerReplica: 1, gpusPerMachine: 8, smallestMachineGpus })).toBe(gpus);
  });

  it('is the lowest of several set-ups on a staircase', () => {
    fc.assert(
      fc.property(fc.array(replicas, { minLength: 1 }), usages, (all, base) => {
        const staircase = new Staircase(
          all.map((replica) => ({ replica })),
          base,
        );
        return (
          staircase.usdAt(base.outputTokensPerMonth) ===
          Math.min(...all.map((each) => monthlyBill(each, base).totalUsd))
        );
      }),
    );
  });

  it('never falls as volume rises', () => {
    fc.assert(
      fc.property(replicas, usages, fc.double({ min: 1, max: 5, noNaN: true }), (replica, base, growth) => {
        return (
          monthlyBill(replica, at(base.outputTokensPerMonth * growth, base)).totalUsd >=
          monthlyBill(replica, base).totalUsd
        );
      }),
    );
  });

  it('splits into input and output prices', () => {
    // A million out comes with two million in: 2 x $0.50 + $2 = $3.
    const shape = { inputTokens: 512, outputTokens: 256 };
    expect(unitPrices(3, shape, 4)).toEqual({ allOnOutput: 3, blended: 1, input: 0.5, output: 2 });
  });

  it('draws as a staircase', () => {
    const step = 1850 * SECONDS;
    const steps = billSteps(new Staircase([{ replica: vllm }], { ...usage, modelChangesPerMonth: 0 }), 0, 2.5 * step);
    expect(steps.map(({ x, y }) => [x / step, Math.round(y)])).toEqual([
      [0, 3657],
      [1, 7315],
      [2, 10972],
      [2.5, 10972],
    ]);
  });
});

describe('the compile tax', () => {
  it('breaks even per token', () => {
    // It saves $0.0896 a million, and adds 4 x $302.38 of changes.
    const result = perTokenBreakEven(vllm, compiled, usage);
    expect(result.savingUsdPerMonth).toBeCloseTo(3000 * 0.089554, 1);
    expect(result.outputTokensPerMonth / 1e9).toBeCloseTo(1209.51 / 89.554, 2);
    expect(result.changesPerMonth).toBeCloseTo(268.66 / 302.38, 3);
  });

  it('flips 15 times in whole GPUs', () => {
    // First when vLLM needs a second GPU; for good when it needs a ninth.
    const { first, lasting, flips } = crossovers(vllm, compiled, usage);
    expect([first / SECONDS, lasting / SECONDS, flips]).toEqual([
      expect.closeTo(1850, 4),
      expect.closeTo(8 * 1850, 4),
      15,
    ]);
  });

  it('never breaks even on a slower build', () => {
    const slower = { ...compiled, capacityTokPerS: 1700 };
    expect({ ...perTokenBreakEven(vllm, slower, usage), wholeGpus: crossovers(vllm, slower, usage) }).toMatchObject({
      outputTokensPerMonth: null,
      changesPerMonth: null,
      wholeGpus: { first: null, lasting: null },
    });
  });

  it('asks for the speed-up that removes a replica', () => {
    const built = { ...compiled, capacityTokPerS: 1850 };
    expect(requiredSpeedup(vllm, built, usage).wholeGpus).toBeNull();
    // 38,052 tok/s on 20 replicas is 1,903 each.
    expect(requiredSpeedup(vllm, built, at(1e11)).wholeGpus).toBeCloseTo(1902.59 / 1850 - 1, 4);
    // Tokens cost $2,256.76, and the build adds $1,209.51.
    expect(requiredSpeedup(vllm, built, usage).perToken).toBeCloseTo(1209.51 / (2256.76 - 1209.51), 3);
  });

  it('pays just above the required speed-up, and not just below', () => {
    fc.assert(
      fc.property(replicas, usages, (baseline, base) => {
        const built = { ...baseline, change: { ...baseline.change, buildMinutes: 90, upkeepHoursPerMonth: 50 } };
        const needed = requiredSpeedup(baseline, built, base).wholeGpus;
        const pays = (factor) =>
          monthlyBill({ ...built, capacityTokPerS: built.capacityTokPerS * factor }, base).totalUsd <
          monthlyBill(baseline, base).totalUsd;
        if (needed === null) expect(pays(1e9)).toBe(false);
        else if (needed > 0)
          expect([pays((1 + needed) * (1 - 1e-9)), pays((1 + needed) * (1 + 1e-9))]).toEqual([false, true]);
      }),
    );
  });

  it('changes winner at the first crossover, and never after the lasting one', () => {
    const seen = { first: 0, lasting: 0 };
    fc.assert(
      fc.property(replicas, replicas, usages, (baseline, rival, base) => {
        const wins = (volume) =>
          monthlyBill(rival, at(volume, base)).totalUsd < monthlyBill(baseline, at(volume, base)).totalUsd;
        const { first, lasting, isExact } = crossovers(baseline, rival, base);
        const stride = tokensPerMonthPerReplica(Math.min(baseline.capacityTokPerS, rival.capacityTokPerS), base) / 3.1;
        for (let i = 1; i <= 150; i++) {
          if (i * stride < (first ?? Infinity)) expect(wins(i * stride)).toBe(false);
          if (lasting !== null) expect(wins(lasting + i * stride)).toBe(true);
        }
        if (first > 0 && isExact) {
          expect([wins(first * (1 - 1e-8)), wins(first)]).toEqual([false, true]);
          seen.first++;
        }
        if (lasting > first && isExact) {
          expect(wins(lasting * (1 - 1e-8))).toBe(false);
          seen.lasting++;
        }
      }),
      { numRuns: 200 },
    );
    expect(Math.min(seen.first, seen.lasting)).toBeGreaterThan(5);
  });
});
