import { expect, it } from 'vitest';
import { estimateAt } from '@/lib/performance/estimate';
import { loadPointsOf } from '@/lib/performance/load-points';
import { profileOf } from '@/lib/performance/profile';
import { fitAdjustments } from '@/scripts/accuracy/adjustments';
import { fitCalibration } from '@/scripts/accuracy/fit';
import { seriesOfCurves } from '@/scripts/accuracy/series';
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
const fitWith = (more) => fitCalibration(seriesOfCurves([...curves, ...more]));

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

/** The throughput that the fit alone gives a plain server on two H200s. */
function tokPerSWith(more) {
  const server = setupOf('llama-3.3-70b', 'h200', { gpus: 2, precision: 'fp8' });
  return estimateAt(profileOf(server, [], fitWith(more)), shape(1000, 300), 32, 'typical').point.outputTokPerS;
}

const before = tokPerSWith([]);

it('takes nothing from split deployments', () => {
  const split = { gpus: 6, layout: 'disaggregated', disaggregated: { prefillGpus: 2, decodeGpus: 4 } };
  expect(fitWith(slowRuns(split))).toEqual(fitWith([]));
});

const keptWith = (conditions) => tokPerSWith(slowRuns(conditions)) / before;

it('is slowed more by slow tuned servers than by those on default settings', () => {
  expect(keptWith({ tuning: 'tuned', date: '2026-01-01' })).toBeLessThan(
    Math.min(0.9, keptWith({ tuning: 'defaults' })),
  );
});

it.each([{ tuning: 'defaults' }, { allAtOnceRequests: 1000 }, { speculative: 'mtp' }])(
  'loses under 15% of its speed to runs at a third of it with %o',
  (conditions) => expect(keptWith(conditions)).toBeGreaterThan(0.85),
);
