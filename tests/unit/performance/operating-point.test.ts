import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { between } from '@/lib/performance/interpolate';
import { operatingPoint } from '@/lib/performance/operating-point';

const curveOf = (rows) =>
  rows.map(([concurrency, outputTokPerS, ttftMs]) => ({ concurrency, outputTokPerS, ttftMs, spread: 0 }));
const target = (limits) => ({ ttftMs: null, ttftPercentile: 'typical', tokPerSPerUser: null, ...limits });

// Time per token is 20, 25 and 50 ms.
const curve = curveOf([
  [10, 500, 100],
  [20, 800, 200],
  [60, 1200, 1000],
]);

describe('operatingPoint', () => {
  it('stops at the end of the curve, which is "at least this"', () => {
    expect(operatingPoint(curve, target())).toMatchObject({
      outputTokPerS: 1200,
      limitedBy: 'end-of-curve',
    });
  });

  it('interpolates time per token, not throughput', () => {
    // 600 ms is halfway: 40 concurrent at 37.5 ms.
    const point = operatingPoint(curve, target({ ttftMs: 600 }));
    expect(point).toMatchObject({ concurrency: 40, limitedBy: 'ttft' });
    expect(point.outputTokPerS).toBeCloseTo(40 / 0.0375);
  });

  it('obeys the tighter limit', () => {
    // 25 tok/s is 40 ms, three fifths along: 44 concurrent.
    const point = operatingPoint(curve, target({ ttftMs: 900, tokPerSPerUser: 25 }));
    expect(point.limitedBy).toBe('speed');
    expect(point.outputTokPerS).toBeCloseTo(44 * 25);
  });

  it('keeps a point that sits on the limit', () => {
    expect(operatingPoint(curve, target({ ttftMs: 200 }))).toMatchObject({ concurrency: 20, outputTokPerS: 800 });
  });

  it('looks past a spike, and stops before throughput falls', () => {
    const bumpy = curveOf([
      [1, 50, 100],
      [2, 100, 900],
      [4, 200, 150],
      [8, 180, 160],
    ]);
    expect(operatingPoint(bumpy, target({ ttftMs: 200 }))).toMatchObject({ concurrency: 4, limitedBy: 'saturation' });
  });

  it('gives no price for a target that no point meets', () => {
    expect(operatingPoint(curve, target({ ttftMs: 99 })).bestTtftMs).toBe(100);
  });

  it('gives the best speed where that is what no point meets', () => {
    expect(operatingPoint(curve, target({ tokPerSPerUser: 51 })).bestTokPerS).toBeCloseTo(50);
  });

  it('never extrapolates to a pinned load', () => {
    expect(operatingPoint(curve, target(), { from: 61, to: 61 }).code).toBe('load-not-measured');
  });

  it('is never beaten by a load that meets the target', () => {
    const rows = fc.array(fc.tuple(fc.integer({ min: 20, max: 3000 }), fc.integer({ min: 10, max: 2000 })), {
      minLength: 2,
      maxLength: 6,
    });
    fc.assert(
      fc.property(
        rows,
        fc.integer({ min: 10, max: 2000 }),
        fc.integer({ min: 1, max: 100 }),
        (figures, ttftMs, tokPerSPerUser) => {
          const points = curveOf(figures.map((row, i) => [10 * (i + 1), ...row]));
          const best = operatingPoint(points, target({ ttftMs, tokPerSPerUser })).outputTokPerS ?? 0;
          for (const [index, to] of points.slice(1).entries()) {
            for (let twentieths = 0; twentieths <= 20; twentieths++) {
              const point = between(points[index], to, twentieths / 20);
              if (point.ttftMs <= ttftMs && point.outputTokPerS / point.concurrency >= tokPerSPerUser)
                expect(point.outputTokPerS).toBeLessThanOrEqual(best * (1 + 1e-6));
            }
          }
        },
      ),
    );
  });
});
