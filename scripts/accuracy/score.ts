import { groupBy, unique } from '@/lib/base/collections';
import { mean, median, quantile, toDigits } from '@/lib/base/statistics';
import type { Curve } from '@/lib/catalog/schema';
import { GAPS, type Gap, type Ranges, throughputRange } from '@/lib/performance/ranges';
import type { ScorecardRow } from '@/lib/performance/scorecard';
import { evenedByLab, type Outcome } from './trials';

const RANGE_FOLDS = 10;

const rounded = (value: number | null): number => Number((value ?? Number.NaN).toFixed(4));

/** How far a point reached across this gap, if it crossed no other. Else 0. */
function reachAcross(gap: Gap, { prediction }: Outcome): number {
  if (!prediction) return 0;
  // The other trials leave a point's sister runs in the fit, so they do not cross the gap between runs.
  const crossesOther = GAPS.some((other) => other !== gap && other !== 'rerun' && prediction.reach[other]);
  return crossesOther ? 0 : (prediction.reach[gap] ?? 0);
}

function rangeOf(gap: Gap, outcomes: readonly Outcome[]): number[] {
  const residuals = evenedByLab(outcomes.filter((outcome) => reachAcross(gap, outcome) > 0)).map(
    (outcome) => -Math.log(outcome.prediction?.throughputRatio ?? 1) / reachAcross(gap, outcome),
  );
  return [Math.min(0, rounded(quantile(residuals, 0.1) ?? 0)), Math.max(0, rounded(quantile(residuals, 0.9) ?? 0))];
}

/** How many times as far as throughput TTFT misses, in logarithms and in the median. */
export function ttftSpreadOf(outcomes: readonly Outcome[]): number {
  const missOf = (ratio: 'ttftRatio' | 'throughputRatio') =>
    median(outcomes.flatMap(({ prediction }) => prediction?.[ratio] ?? []).map((each) => Math.abs(Math.log(each)))) ??
    1;
  return toDigits(missOf('ttftRatio') / missOf('throughputRatio'), 2);
}

/** From the outcomes of each gap's trial. */
export function rangesOf(outcomesOf: (gap: Gap) => readonly Outcome[]): Ranges {
  const ranges = Object.fromEntries(GAPS.map((gap) => [gap, rangeOf(gap, outcomesOf(gap))])) as Ranges;
  // Knowing less never narrows a range, or verdicts would lean towards what nobody measured.
  const [low = 0, high = 0] = ranges['model-on-gpu'];
  for (const gap of ['model', 'gpu'] as const) {
    ranges[gap] = [Math.min(low, ranges[gap][0] ?? 0), Math.max(high, ranges[gap][1] ?? 0)];
  }
  return ranges;
}

/** No point helps to set the range that it is judged by: groups leave in folds, as they do for the fit. */
function coverageOf(outcomes: readonly Outcome[], rangesWithout: (hidden: Set<Curve>) => Ranges): number {
  const folds = unique(outcomes.map(({ group }) => group));
  const hits = [...groupBy(outcomes, ({ group }) => folds.indexOf(group) % RANGE_FOLDS).values()].flatMap((members) => {
    const ranges = rangesWithout(new Set(members.map(({ curve }) => curve)));
    return members.flatMap(({ prediction }) => {
      if (!prediction) return [];
      const { low, high } = throughputRange(prediction.reach, ranges);
      return Number(low * prediction.throughputRatio <= 1 && high * prediction.throughputRatio >= 1);
    });
  });
  return rounded(mean(hits));
}

type Figures = Omit<ScorecardRow, 'id' | 'heldOut' | 'method' | 'targets'>;

export function figuresOf(
  outcomes: readonly Outcome[],
  ranges: Ranges,
  rangesWithout: (hidden: Set<Curve>) => Ranges,
): Figures {
  const predictions = outcomes.flatMap(({ prediction }) => prediction ?? []);
  const spans = predictions.map(({ reach }) => throughputRange(reach, ranges));
  return {
    groups: unique(outcomes.map(({ group }) => group)).length,
    points: predictions.length,
    pointsRuledOut: outcomes.length - predictions.length,
    medianThroughputError: rounded(median(predictions.map(({ throughputRatio }) => Math.abs(throughputRatio - 1)))),
    bias: rounded(median(predictions.map(({ throughputRatio }) => throughputRatio - 1))),
    meanTimePerTokenError: rounded(mean(predictions.map(({ throughputRatio }) => Math.abs(1 / throughputRatio - 1)))),
    medianTtftError: rounded(
      median(predictions.flatMap(({ ttftRatio }) => (ttftRatio ? Math.abs(ttftRatio - 1) : []))),
    ),
    rangeCoverage: coverageOf(outcomes, rangesWithout),
    typicalRange: {
      low: rounded(median(spans.map(({ low }) => low))),
      high: rounded(median(spans.map(({ high }) => high))),
    },
  };
}
