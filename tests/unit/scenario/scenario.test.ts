import { describe, expect, it } from 'vitest';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { withOwnCurves, withTraffic } from '@/lib/scenario/edit';
import { parseScenario } from '@/lib/scenario/parse';
import { PRESETS } from '@/lib/scenario/presets';
import { restate } from '@/lib/scenario/restate';
import { typedPoints } from '@/lib/scenario/typed-curve';
import { outputTokensPerMonthOf } from '@/lib/scenario/volume';
import { ownCurve } from '../../support/plans';

describe('parseScenario', () => {
  it('fills an empty scenario with the defaults', () => expect(parseScenario({})).toEqual(DEFAULT_SCENARIO));

  it.each(PRESETS)('leaves the $id preset as it is', ({ scenario }) =>
    expect(parseScenario(scenario)).toEqual(scenario),
  );

  it.each([
    [{ trafic: {} }, 'trafic: unknown field'],
    [{ traffic: { outputTokensPerMonth: -1 } }, 'traffic.outputTokensPerMonth: must be a number from 1'],
    [{ traffic: { inputTokens: '512' } }, 'traffic.inputTokens: must be a number'],
    [
      { traffic: { requestsPerDay: 5, concurrentUsers: 5 } },
      'give only one kind of volume, not requestsPerDay and concurrentUsers',
    ],
    [{ model: 'lama' }, 'unknown model "lama"'],
    [{ prices: { gpuHourUsd: { h1000: 2 } } }, 'unknown GPU "h1000"'],
    [{ prices: { gpuHourUsd: { h200: 0 } } }, 'prices.gpuHourUsd.h200'],
    [{ engines: [] }, 'at least one engine'],
    [{ model: 'custom' }, 'customModel'],
    [{ version: 2 }, 'version'],
  ])('names the fault in %j', (input, message) => expect(() => parseScenario(input)).toThrow(message));
});

describe('traffic', () => {
  it('counts requests a day over a month of 730 hours', () => {
    // 24,000 a day is 1,000 an hour.
    const scenario = parseScenario({ traffic: { requestsPerDay: 24_000, outputTokens: 200 } });
    expect(outputTokensPerMonthOf(scenario)).toBeCloseTo(1000 * 730 * 200, 3);
  });

  it('counts users at the peak, at the target speed', () => {
    // 100 users x 20 tok/s at a peak of 2 is a mean of 1,000 tok/s.
    expect(outputTokensPerMonthOf(parseScenario({ traffic: { concurrentUsers: 100 } }))).toBe(1000 * 3600 * 730);
  });

  it('holds one unit at a time', () => {
    const { traffic } = withTraffic(DEFAULT_SCENARIO, { requestsPerDay: 5 });
    expect([traffic.requestsPerDay, 'outputTokensPerMonth' in traffic]).toEqual([5, false]);
  });

  it('converts between units', () => {
    // 3B / 922 / 30.4 days.
    expect(restate(DEFAULT_SCENARIO, { unit: 'requestsPerDay' }).scenario.traffic.requestsPerDay).toBe(106_974);
  });
});

describe("the user's curves", () => {
  const blank = { concurrency: null, outputTokPerS: null, ttftMs: null };

  it('are sorted, without blank rows', () => {
    const rows = [
      { concurrency: 8, outputTokPerS: 300, ttftMs: 90 },
      blank,
      { ...blank, concurrency: 1, outputTokPerS: 50 },
    ];
    expect(typedPoints(rows)).toEqual([
      { concurrency: 1, outputTokPerS: 50 },
      { concurrency: 8, outputTokPerS: 300, ttftMs: { p50: 90 } },
    ]);
  });

  it('name a half-filled row', () => expect(() => typedPoints([blank, { ...blank, concurrency: 4 }])).toThrow('Row 2'));

  it('bring their engine and GPU into the scenario, once, and lift a pin', () => {
    const pinned = parseScenario({ engines: ['vllm'], gpus: ['l4'], pin: { concurrency: 4 } });
    const curve = ownCurve('sglang', [[1, 40]]);
    expect(withOwnCurves(withOwnCurves(pinned, [curve]), [curve])).toMatchObject({
      engines: ['vllm', 'sglang'],
      gpus: ['l4', 'h200'],
      pin: { concurrency: null },
      curves: [curve],
    });
  });
});
