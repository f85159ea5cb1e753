import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { followLoad, loadOf } from '@/lib/cost/follow-load';
import { PROFILES } from '@/lib/cost/profiles';
import { parseScenario } from '@/lib/scenario/parse';
import { FIRST, planOf } from '../../support/plans';

const change = { buildMinutes: 28, loadSeconds: 120, hoursPerChange: 0, upkeepHoursPerMonth: 0 };
const REPLICA = { gpusPerReplica: 1, gpusPerMachine: 1, usdPerGpuHour: 2, capacityTokPerS: 1000, change };
const DAYS = 730 / 24;

function follow(meanTokPerS, profile, { replica, usage, load } = {}) {
  const demand = { peakToMean: 1, headroom: 0, minReplicas: 1, modelChangesPerMonth: 0, engineerHourUsd: 0 };
  return followLoad(
    { ...REPLICA, ...replica },
    { ...demand, outputTokensPerMonth: meanTokPerS * 730 * 3600, ...usage },
    { profile, outputTokensPerRequest: 500, idleMinutes: 10, keepsBuiltEngine: true, ...load },
  );
}

const outcome = (gpuHoursPerDay, startsPerDay, worstWaitSeconds) =>
  expect.objectContaining({
    monthlyUsd: expect.closeTo(gpuHoursPerDay * DAYS * 2, 0),
    startsPerDay: expect.closeTo(startsPerDay),
    worstWaitSeconds,
  });

/** 3,000 tok/s for eight hours, at a mean of 1,000. */
const SHIFT = Array.from({ length: 24 }, (_, hour) => Number(hour < 8));

describe('following the load', () => {
  it('pays for each start, and for the idle time before each stop', () => {
    // A start is 2 minutes of loading and, later, 10 of idling: 0.2 hours.
    expect(follow(1000, SHIFT)).toEqual({
      fixed: outcome(3 * 24, 0, 0),
      autoscaled: outcome(3 * 8 + 16 + 2 * 0.2, 2, 120),
      scaleToZero: outcome(3 * 8 + 3 * 0.2, 3, 120),
    });
  });

  it('saves nothing on reserved GPUs', () => {
    const { isReserved } = loadOf(parseScenario({ prices: { billing: 'reserved' } }));
    const allMonth = outcome(3 * 24, 0, 0);
    expect(Object.values(follow(1000, SHIFT, { load: { isReserved } }))).toEqual([allMonth, allMonth, allMonth]);
  });

  it('builds at every start when the built engine is not kept', () => {
    const { scaleToZero } = follow(1000, SHIFT, { load: { keepsBuiltEngine: false } });
    expect(scaleToZero).toEqual(outcome(3 * 8 + (3 * 40) / 60, 3, 1800));
  });

  it('frees only whole machines', () => {
    const { autoscaled, scaleToZero } = follow(1000, SHIFT, { replica: { gpusPerMachine: 8 } });
    expect([autoscaled, scaleToZero]).toEqual([outcome(8 * 24, 2, 120), outcome(8 * 8.2, 3, 120)]);
  });

  it('sleeps at weekends in an office', () => {
    // 45 hours of 168, on one replica.
    expect(follow(100, PROFILES.office.load).scaleToZero).toEqual(outcome((5 * 9.2) / 7, 5 / 7, 120));
  });

  it('wakes again and again under thin traffic', () => {
    // A request every 600 s. A cycle is 600 s asleep, 120 s starting and 600 x (e - 1) = 1,031 s up: 1,751 s.
    const { scaleToZero } = follow(500 / 600, PROFILES.flat.load);
    expect(scaleToZero).toEqual(outcome((24 * 1150.97) / 1750.97, 86_400 / 1750.97, 120));
  });

  it('saves nothing on a flat load, whose peak is all bursts', () => {
    const { fixed, autoscaled, scaleToZero } = follow(1000, PROFILES.flat.load, { usage: { peakToMean: 2 } });
    expect([fixed, autoscaled, scaleToZero]).toEqual(Array(3).fill(outcome(48, 0, 0)));
  });

  it("keeps the verdict's bill for a fixed fleet", () => {
    const { verdict, usage, scenario } = planOf(FIRST);
    const { fixed } = followLoad(verdict.option.replica, usage, loadOf(scenario));
    expect(fixed.monthlyUsd).toBeCloseTo(verdict.option.bill.totalUsd, 6);
  });

  it('uses an imported log unless a profile is chosen', () => {
    const traffic = { hourlyProfile: SHIFT };
    expect(loadOf(parseScenario({ traffic })).profile).toEqual(SHIFT);
    expect(loadOf(parseScenario({ traffic, scaling: { profile: 'flat' } })).profile).toEqual(PROFILES.flat.load);
  });

  it('never pays for less than the work, and stays finite', () => {
    const profiles = fc.array(fc.nat(50), { minLength: 24, maxLength: 24 }).filter((hours) => hours.some(Boolean));
    fc.assert(
      fc.property(profiles, fc.constantFrom(1e-6, 0.3, 40, 2500, 1e8), (profile, tokPerS) => {
        for (const { monthlyUsd, startsPerDay } of Object.values(follow(tokPerS, profile))) {
          expect(monthlyUsd).toBeGreaterThanOrEqual((tokPerS / 1000) * 730 * 2 * 0.999);
          expect(Number.isFinite(monthlyUsd + startsPerDay)).toBe(true);
        }
      }),
    );
  });
});
