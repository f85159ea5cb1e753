import { expect, it } from 'vitest';
import ranges from '@/data/ranges.json';
import { CALIBRATION } from '@/lib/performance/calibration';
import { RESERVE } from '@/lib/performance/pool';
import { isTrusted } from '@/lib/performance/published';
import { SCORECARD } from '@/lib/performance/scorecard';
import { fingerprintOf } from '@/scripts/accuracy/fingerprint';
import { fitCalibration } from '@/scripts/accuracy/fit';
import { fitReserve, POOL_LOGS, scorePools } from '@/scripts/accuracy/reserve';
import { TRIALS } from '@/scripts/accuracy/scorecard-plan';
import { allCurves } from '@/server/benchmarks';

const curves = allCurves().filter(isTrusted);

it('leaves flagged curves out of the fit', () => {
  expect(allCurves().some(({ source }) => source === 'spheron-2026-03')).toBe(true);
  expect(curves.some(({ source }) => source === 'spheron-2026-03')).toBe(false);
});

it('has the coefficients that the data gives. If not: npm run calibrate', () => {
  expect(RESERVE).toEqual(fitReserve(POOL_LOGS));
  expect(CALIBRATION).toEqual(fitCalibration(allCurves()));
});

it('has the ranges and the scorecard of this model and this data. If not: npm run scorecard', () => {
  expect(SCORECARD.fingerprint).toBe(fingerprintOf(curves, ranges));
  expect(SCORECARD.kvPool).toEqual(scorePools(POOL_LOGS));
  expect(SCORECARD.rows).toMatchObject(
    TRIALS.map(({ id, heldOut, method, goals = [] }) => ({ id, heldOut, method, targets: goals })),
  );
});
