import { expect, it } from 'vitest';
import sessions from '@/data/sessions.json';
import { CALIBRATION } from '@/lib/performance/calibration';
import { RESERVE } from '@/lib/performance/pool';
import { fitCalibration } from '@/scripts/accuracy/fit';
import { fitReserve, POOL_LOGS } from '@/scripts/accuracy/reserve';
import { allSeries } from '@/scripts/accuracy/series';
import { fitSessions } from '@/scripts/accuracy/sessions';
import { allCurves } from '@/server/benchmarks';

const curves = allCurves();
const series = allSeries(curves);

it('leaves flagged curves out of the fit', () => {
  expect(curves.some(({ source }) => source === 'spheron-2026-03')).toBe(true);
  expect(series.some(({ curve }) => curve?.source === 'spheron-2026-03')).toBe(false);
});

it('has the memory reserve that the start-up logs give. If not: npm run calibrate', () => {
  expect(RESERVE).toEqual(fitReserve(POOL_LOGS));
});

it('has the coefficients that the runs give. If not: npm run calibrate', () => {
  const { measuredModels, gpusWithRuns, ...fit } = CALIBRATION;
  expect(new Set(measuredModels)).toEqual(new Set(curves.map(({ model }) => model)));
  expect(new Set(gpusWithRuns)).toEqual(new Set(curves.map(({ gpu }) => gpu)));
  expect(fit).toEqual(fitCalibration(series));
});

it('has the memory per session that the agent runs give. If not: npm run scorecard', () => {
  expect(sessions).toEqual(fitSessions());
});
