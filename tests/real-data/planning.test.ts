import { describe, expect, it } from 'vitest';
import { PLANNING } from '@/lib/performance/capacity';
import { BACKTEST, SCORECARD } from '@/lib/performance/scorecard';
import { fingerprintOf } from '@/scripts/accuracy/fingerprint';
import { POOL_LOGS, scorePools } from '@/scripts/accuracy/reserve';
import { TRIALS } from '@/scripts/accuracy/scorecard-plan';
import { allSeries } from '@/scripts/accuracy/series';
import { scoreCliffs } from '@/scripts/accuracy/sessions';
import { allCurves } from '@/server/benchmarks';

describe('the backtest', () => {
  it('is of this model and this data. If not: npm run scorecard', () => {
    expect(BACKTEST.fingerprint).toBe(fingerprintOf(allSeries(allCurves()), PLANNING));
  });

  it.each([
    ['estimated', false],
    ['estimated', true],
    ['scaled', false],
    ['scaled', true],
  ])('has %s bills within a tenth, and about nine in ten under budget (large fleets only: %s)', (evidence, isLarge) => {
    const row = BACKTEST.rows.find((each) => each.evidence === evidence && each.isLarge === isLarge);
    expect(Math.abs(row.medianBillError)).toBeLessThanOrEqual(0.1);
    expect(row.shareUnderBudget).toBeGreaterThanOrEqual(0.85);
    expect(row.shareUnderBudget).toBeLessThanOrEqual(0.95);
  });
});

describe('the scorecard', () => {
  const rowOf = (id) => SCORECARD.rows.find((row) => row.id === id);

  it('is of these trials and this data. If not: npm run scorecard', () => {
    expect([SCORECARD.kvPool, SCORECARD.cliffs]).toEqual([scorePools(POOL_LOGS), scoreCliffs()]);
    expect(SCORECARD.rows).toMatchObject(
      TRIALS.map(({ id, heldOut, method, goals = [] }) => ({ id, heldOut, method, targets: goals })),
    );
  });

  const ERRORS_OF_VERSION_0_1 = {
    point: 0.0236,
    load: 0.0374,
    shape: 0.0584,
    'gpu-count': 0.0856,
    rerun: 0.1098,
    engine: 0.1104,
    'model-on-gpu': 0.1205,
    gpu: 0.1441,
    model: 0.1335,
    amd: 0.1507,
    defaults: 1.2812,
  };

  it.each(Object.entries(ERRORS_OF_VERSION_0_1))('is at most 1.5 points worse on "%s" than it was', (id, error) => {
    expect(rowOf(id).medianThroughputError).toBeLessThanOrEqual(error + 0.015);
  });

  it('misses a new lab by at most 16%', () => expect(rowOf('lab').medianThroughputError).toBeLessThanOrEqual(0.16));

  it.each(['dp-attention', 'speculation', 'long-prompt', 'sessions'])('holds out runs with %s', (id) => {
    expect(rowOf(id).points).toBeGreaterThan(0);
  });

  // A range is for a tuned server. The row on default settings shows how far below it those fall.
  const withRanges = SCORECARD.rows.filter(({ id }) => id !== 'point' && id !== 'defaults');

  it.each(withRanges)('has 70 to 92% of "$id" inside the 80% range', ({ rangeCoverage }) => {
    expect(rangeCoverage).toBeGreaterThanOrEqual(0.7);
    expect(rangeCoverage).toBeLessThanOrEqual(0.92);
  });
});
