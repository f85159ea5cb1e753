import { expect, it } from 'vitest';
import { Estimator } from '@/lib/performance/estimator';
import { loadPointsOf } from '@/lib/performance/load-points';
import { estimatedPrediction } from '@/lib/performance/prediction';
import { fitAdjustments } from '@/scripts/accuracy/adjustments';
import { fitCalibration } from '@/scripts/accuracy/fit';
import { curvesOfModel } from '@/server/benchmarks';
import { setupOf, shape } from './support';

it('finds the factor on each part of a group, and leaves a group without evidence at 1', () => {
  const observations = [1, 4, 16, 64].map((load) => ({ terms: [10, load], measured: 15 + 0.8 * load, weight: 100 }));
  const spread = [0.3, 0.3] as const;
  const fitted = fitAdjustments(
    [
      { groups: [{ name: 'run', spread }], observations },
      { groups: [{ name: 'unrun', spread }], observations: [] },
    ],
    2,
  );
  expect(fitted.get('run').map(Math.exp)).toEqual([expect.closeTo(1.5, 2), expect.closeTo(0.8, 2)]);
  expect(fitted.get('unrun')).toEqual([0, 0]);
});

const curves = curvesOfModel('llama-3.3-70b').filter(({ source }) => source === 'inferencemax-2025-10');
const calibration = fitCalibration(curves);

/** The runs on H200 again, at a third of the speed. */
const slowRuns = (conditions) =>
  curves
    .filter(({ gpu }) => gpu === 'h200')
    .map((curve) => ({
      ...curve,
      ...conditions,
      points: loadPointsOf(curve).map(({ concurrency, outputTokPerS }) => ({
        concurrency,
        outputTokPerS: outputTokPerS / 3,
      })),
    }));

it.each([{ allAtOnceRequests: 1000 }, { speculative: 'mtp' }, { layout: 'dp-attention' }, { layout: 'disaggregated' }])(
  'takes nothing from runs with %o but that their GPU was run',
  (conditions) => {
    const gpusWithRuns = [...calibration.gpusWithRuns, 'l4'];
    const others = [...slowRuns(conditions), ...slowRuns({ ...conditions, gpu: 'l4' })];
    expect(fitCalibration([...curves, ...others])).toEqual({ ...calibration, gpusWithRuns });
  },
);

it('is slowed by slow tuned servers, and hardly by those on default settings', () => {
  const tokPerSWith = (more) => {
    const estimator = new Estimator(fitCalibration([...curves, ...more]));
    const server = setupOf('llama-3.3-70b', 'h200', { gpus: 2, precision: 'fp8' });
    return estimatedPrediction(server, shape(1000, 300), estimator).pointAt(32).outputTokPerS;
  };
  const before = tokPerSWith([]);
  expect(tokPerSWith(slowRuns({ tuning: 'tuned', date: '2026-01-01' })) / before).toBeLessThan(0.8);
  expect(tokPerSWith(slowRuns({ tuning: 'defaults' })) / before).toBeCloseTo(1, 1);
});
