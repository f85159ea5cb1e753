import { groupBy, unique } from '@/lib/base/collections';
import { mean, median, quantile } from '@/lib/base/statistics';
import { type Gap, type Ranges, type Reach, throughputRange } from '@/lib/performance/ranges';
import type { ScorecardRow } from '@/lib/performance/scorecard';
import type { Outcome } from './trials';

const rounded = (value: number | null): number => Number((value ?? Number.NaN).toFixed(4));

const withoutRerun = (reach: Reach): Reach => ({ ...reach, rerun: 0 });

/** Points that crossed this gap alone, as log(measured / predicted) for a reach of 1. */
function residualsAcross(gap: Gap, outcomes: readonly Outcome[]): number[] {
  return outcomes.flatMap(({ prediction }) => {
    if (!prediction) return [];
    // The other trials leave a point's sister runs in the fit, so they do not cross the gap between runs.
    const reaches = gap === 'rerun' ? prediction.reach : withoutRerun(prediction.reach);
    const [crossed, ...others] = Object.entries(reaches).filter(([, reach]) => reach > 0);
    return crossed?.[0] === gap && others.length === 0 ? -Math.log(prediction.throughputRatio) / crossed[1] : [];
  });
}

export function rangeOf(gap: Gap, outcomes: readonly Outcome[]): number[] {
  const residuals = residualsAcross(gap, outcomes);
  if (residuals.length === 0) throw new Error(`No held-out point crosses the gap "${gap}" alone.`);
  return [Math.min(0, rounded(quantile(residuals, 0.1))), Math.max(0, rounded(quantile(residuals, 0.9)))];
}

/** No point helps to set the range that it is judged by: that comes from the other groups of the gap's own trial. */
function coverageOf(outcomes: readonly Outcome[], rangesWithout: (group: string) => Ranges) {
  const hits = [...groupBy(outcomes, ({ group }) => group)].flatMap(([group, members]) => {
    const ranges = rangesWithout(group);
    return members.flatMap(({ prediction }) => {
      if (!prediction) return [];
      const measured = 1 / prediction.throughputRatio;
      const holds = (reach: Reach) => {
        const { low, high } = throughputRange(reach, ranges);
        return Number(measured >= low && measured <= high);
      };
      return { full: holds(prediction.reach), narrow: holds(withoutRerun(prediction.reach)) };
    });
  });
  return {
    rangeCoverage: rounded(mean(hits.map(({ full }) => full))),
    coverageWithoutRerun: rounded(mean(hits.map(({ narrow }) => narrow))),
  };
}

type Figures = Omit<ScorecardRow, 'id' | 'heldOut' | 'method' | 'target'>;

export function figuresOf(
  outcomes: readonly Outcome[],
  ranges: Ranges,
  rangesWithout: (group: string) => Ranges,
): Figures {
  const predictions = outcomes.flatMap(({ prediction }) => prediction ?? []);
  const spans = predictions.map(({ reach }) => throughputRange(reach, ranges));
  return {
    groups: unique(outcomes.map(({ group }) => group)).length,
    points: predictions.length,
    pointsRuledOut: outcomes.length - predictions.length,
    medianThroughputError: rounded(median(predictions.map(({ throughputRatio }) => Math.abs(throughputRatio - 1)))),
    meanTimePerTokenError: rounded(mean(predictions.map(({ throughputRatio }) => Math.abs(1 / throughputRatio - 1)))),
    medianTtftError: rounded(
      median(predictions.flatMap(({ ttftRatio }) => (ttftRatio ? Math.abs(ttftRatio - 1) : []))),
    ),
    ...coverageOf(outcomes, rangesWithout),
    typicalRange: {
      low: rounded(median(spans.map(({ low }) => low))),
      high: rounded(median(spans.map(({ high }) => high))),
    },
  };
}
