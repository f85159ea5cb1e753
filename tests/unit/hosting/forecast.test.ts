import { describe, expect, it } from 'vitest';
import { forecastOf } from '@/lib/analysis/forecast';
import { reportPlan } from '@/lib/api/report';
import { describeForecast } from '@/lib/wording/forecast';
import { ARTICLE, FIRST, ownCurve, planOf, volume } from '../../support/plans';

// One H100 carries 4.86B tokens per month, at $5.01 an hour.
const GPU_MONTH_USD = 730 * 5.01;
const VLLM = { engines: ['vllm'], operations: { modelChangesPerMonth: 0 } };
const growing = (growthPerMonth, months = 12) => ({ forecast: { months, growthPerMonth } });
const quoted = (usd) => ({ prices: { committedGpuHourUsd: { 'h100-sxm': usd } } });
const forecastFor = (...scenarios) => reportPlan(planOf(ARTICLE, VLLM, ...scenarios)).forecast;

describe('a year of growth', () => {
  // 3B growing 10% a month takes one GPU for six months, and then two.
  it('is the sum of its months', () => {
    const { onDemandUsd, hostedUsd, byMonth } = forecastFor(growing(0.1), {
      prices: { hostedUsdPerMillion: { input: 0, output: 1 } },
    });
    expect(onDemandUsd).toBeCloseTo(18 * GPU_MONTH_USD);
    expect(hostedUsd).toBeCloseTo((3000 * (1.1 ** 12 - 1)) / 0.1);
    expect(byMonth[0]).toMatchObject({ outputTokens: 3e9, onDemandUsd: expect.closeTo(GPU_MONTH_USD) });
  });

  it.each([
    // The second GPU works half the year, so it pays to commit to it only below half the price.
    [3, 1, 12 * 730 * 3 + 6 * GPU_MONTH_USD, 12 * 730 * (3 - 5.01)],
    [2.4, 2, 24 * 730 * 2.4, 12 * 730 * (2 * 2.4 - 5.01)],
    [6, 0, 18 * GPU_MONTH_USD, 0],
  ])('at $%d commits to %d GPUs', (usd, gpus, totalUsd, lossUsd) => {
    expect(forecastFor(growing(0.1), quoted(usd)).committed).toMatchObject({
      gpus,
      totalUsd: expect.closeTo(totalUsd),
      lossWithoutGrowthUsd: expect.closeTo(lossUsd),
    });
  });

  it('says what a commitment loses if the growth does not come', () => {
    // Doubling takes 1, 2, 3, 5 and 10 GPUs. At $2.50, three are worth it: $7.50 an hour where one would do at $5.01.
    const { advice } = describeForecast(planOf(ARTICLE, VLLM, growing(1, 5), quoted(2.5)));
    expect(advice).toMatch(/^Commit to 3 × H100 SXM for 5 months at \$2.50 per GPU-hour \(your quote\)/);
    expect(advice).toContain('If the growth does not come, it costs $9,089 more than on demand.');
  });
});

describe('a listed term price', () => {
  // AWS rents eight for $6.88 each, less 37% for a year and 56.8% for three.
  const aws = { prices: { provider: 'aws', gpuHourUsd: {} } };
  const MACHINE_MONTH_USD = 8 * 730 * 6.88;

  it.each([
    [12, 12, 12 * 0.63],
    [18, 12, 12 * 0.63 + 6],
    [24, 12, 24 * 0.63],
    [36, 36, 36 * 0.432],
  ])('over %d months is taken for %d, in whole machines', (months, termMonths, machineMonths) => {
    expect(forecastFor(aws, growing(0, months)).committed).toMatchObject({
      gpus: 8,
      termMonths,
      totalUsd: expect.closeTo(machineMonths * MACHINE_MONTH_USD, 0),
    });
  });

  it('is unknown for a shorter forecast, or for a seller of your own', () => {
    expect([forecastFor(aws, growing(0, 6)).committed, forecastFor().committed]).toEqual([null, null]);
  });

  it('is weighed against the rate on demand, even where the bill is reserved', () => {
    expect(forecastFor(aws, { prices: { billing: 'reserved' } }).onDemandUsd).toBeCloseTo(12 * MACHINE_MONTH_USD);
  });

  it("is never a large cloud's discount off the median", () => {
    const { committed } = forecastFor({ prices: { gpuHourUsd: {} } }, volume(38e9));
    expect(committed.usdPerGpuHour ?? 6.88 * 0.63).toBeCloseTo(6.88 * 0.63, 1);
  });
});

describe('the GPU', () => {
  // An H100 carries 1.05B tokens per month for $2 an hour, and an H200 four times that.
  const gpusByMonth = (h200Usd, growth) => {
    const curves = [ownCurve('vllm', [[32, 1000, 100]], { gpu: 'h100-sxm' }), ownCurve('vllm', [[128, 4000, 100]])];
    const prices = { gpuHourUsd: { 'h100-sxm': 2, h200: h200Usd } };
    const plan = planOf(FIRST, VLLM, { curves, prices }, volume(0.5e9), growing(growth));
    return forecastOf(plan).onDemand.fleets.map(({ server }) => server.gpu.id);
  };

  it('changes once where that saves more than a tie', () => {
    expect(gpusByMonth(3, 0.3)).toEqual([...Array(3).fill('h100-sxm'), ...Array(9).fill('h200')]);
  });

  it('stays where it would save less', () => {
    // The H200 is ahead by $0.10 an hour in the months that fill it.
    expect(new Set(gpusByMonth(7.9, 0.3))).toEqual(new Set(['h100-sxm']));
  });
});

it('keeps servers that were bought when traffic falls', () => {
  const { byMonth } = forecastFor(volume(45e9), growing(-0.3));
  expect(byMonth[11].ownedUsd).toBe(byMonth[0].ownedUsd);
  expect(byMonth[11].onDemandUsd).toBeLessThan(byMonth[0].onDemandUsd);
});

it("is twelve of the verdict's bills without growth", () => {
  for (const tokens of [1e8, 3e9, 1e11]) {
    const { verdict, forecast, rented, owned } = reportPlan(planOf(volume(tokens)));
    expect(forecast.onDemandUsd).toBeCloseTo(12 * verdict.option.monthlyUsd.total);
    expect(forecast.onDemandBudgetUsd ?? forecast.onDemandUsd).toBeCloseTo(12 * rented.budgetUsd);
    expect(forecast.ownedUsd).toBeCloseTo(12 * owned.monthlyUsd);
  }
});

it('leaves out what is ruled out, and a batch', () => {
  const onSite = forecastFor({ operations: { dataStaysOnSite: true } });
  expect(onSite).toMatchObject({ onDemandUsd: null, committed: null, hostedUsd: null, ownedUsd: expect.any(Number) });
  expect(forecastFor({ traffic: { batch: { requests: 1e6, deadlineHours: 10 } } })).toBeNull();
});

it('says that it leaves out the spot rate on which the verdict rests', () => {
  const adviceAt = (billing) => describeForecast(planOf({ prices: { billing } })).advice;
  expect(adviceAt('spot')).toBe(
    `These totals leave out your spot rate, which no seller promises for months. ${adviceAt('on-demand')}`,
  );
});

it.each([1e9, 3e9, 1e10, 3e10, 1e11])('never rounds the figure to budget down, at %d tokens per month', (tokens) => {
  const plan = planOf(volume(tokens));
  const { budget } = describeForecast(plan).rows.find(({ id }) => id === 'onDemand');
  expect(Number(budget.replace(/\D/g, ''))).toBeGreaterThanOrEqual(forecastOf(plan).onDemand.budgetUsd);
});
