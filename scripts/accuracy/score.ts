import { groupBy, unique } from '@/lib/base/collections';
import { mean, median, toDigits } from '@/lib/base/statistics';
import { type Gap, RANGES, type Ranges, spreadOf } from '@/lib/performance/ranges';
import type { ScorecardRow } from '@/lib/performance/scorecard';
import type { Trial } from './scorecard-plan';
import { evenedByLab, type Outcome } from './trials';

const RANGE_FOLDS = 5;
const COVERAGE = 0.8;
const WIDEST_SPREAD = 1;
/** A trial sees only random prompts and a few labs. On other text, a draft's acceptance alone moves speed by this much. */
const NARROWEST_SPREAD = 0.1;

/** Each gap's range is set once those that its trial also crosses are. */
const GAPS_IN_ORDER: Gap[] = [
  'model-on-gpu',
  'engine',
  'model',
  'gpu',
  'gpu-count',
  'rerun',
  'load',
  'shape',
  'speculation',
  'dp-attention',
  'long-prompt',
  'sessions',
];

export interface Result {
  trial: Trial;
  outcomes: Outcome[];
}

type Prediction = NonNullable<Outcome['prediction']>;

const rounded = (value: number | null): number => Number((value ?? Number.NaN).toFixed(4));

const predictionsIn = (outcomes: readonly Outcome[]): Prediction[] =>
  outcomes.flatMap(({ prediction }) => prediction ?? []);

const spreadFor = ({ extrapolation, doublingsPastRuns }: Prediction, trial: Trial, ranges: Ranges): number =>
  spreadOf({ ...extrapolation, rerunShare: trial.isWithinRun ? 0 : 1 }, doublingsPastRuns, ranges);

const hitsOf = (predictions: readonly Prediction[], trial: Trial, ranges: Ranges): number[] =>
  predictions.map((each) => Number(Math.abs(Math.log(each.throughputRatio)) <= spreadFor(each, trial, ranges)));

/** For each gap, the narrowest range that holds 80% of its trial's points, with small labs counting as much as large ones. */
export function rangesOf(results: readonly Result[]): Ranges {
  const ranges = Object.fromEntries(Object.keys(RANGES).map((gap) => [gap, WIDEST_SPREAD / 3])) as Ranges;
  for (const gap of GAPS_IN_ORDER) {
    const { trial, outcomes } = results.find((result) => result.trial.id === gap) as Result;
    const predictions = predictionsIn(evenedByLab(outcomes));
    // Knowing less never narrows a range, or verdicts would lean towards what nobody measured.
    let [low, high] = [gap === 'model' || gap === 'gpu' ? ranges['model-on-gpu'] : NARROWEST_SPREAD, WIDEST_SPREAD];
    while (high - low > 0.001) {
      ranges[gap] = (low + high) / 2;
      if ((mean(hitsOf(predictions, trial, ranges)) ?? 1) < COVERAGE) low = ranges[gap];
      else high = ranges[gap];
    }
    ranges[gap] = Number(high.toFixed(3));
  }
  return ranges;
}

/** How many times as far as throughput TTFT misses, in logarithms and in the median. */
export function ttftSpreadOf(outcomes: readonly Outcome[]): number {
  const missOf = (ratio: 'ttftRatio' | 'throughputRatio') =>
    median(predictionsIn(outcomes).flatMap((each) => (each[ratio] ? Math.abs(Math.log(each[ratio])) : []))) ?? 1;
  return toDigits(missOf('ttftRatio') / missOf('throughputRatio'), 2);
}

/** No point helps to set the range that it is judged by: groups leave in folds, as they do for the fit. */
function coverageOf({ trial, outcomes }: Result, results: readonly Result[]): number {
  const groups = unique(outcomes.map(({ group }) => group));
  const folds = groupBy(outcomes, ({ group }) => groups.indexOf(group) % RANGE_FOLDS);
  const hits = [...folds.values()].flatMap((fold) => {
    const hidden = new Set(fold.map(({ series }) => series));
    const rest = results.map((each) => ({
      ...each,
      outcomes: each.outcomes.filter(({ series }) => !hidden.has(series)),
    }));
    return hitsOf(predictionsIn(fold), trial, rangesOf(rest));
  });
  return rounded(mean(hits));
}

export function rowOf(result: Result, results: readonly Result[], ranges: Ranges): ScorecardRow {
  const { trial, outcomes } = result;
  const { id, heldOut, method, goals = [] } = trial;
  const predictions = predictionsIn(outcomes);
  const ratios = predictions.map(({ throughputRatio }) => throughputRatio);
  const hasRange = id !== 'point';
  const figures = {
    medianThroughputError: rounded(median(ratios.map((ratio) => Math.abs(ratio - 1)))),
    bias: rounded(median(ratios.map((ratio) => ratio - 1))),
    meanTimePerTokenError: rounded(mean(ratios.map((ratio) => Math.abs(1 / ratio - 1)))),
    medianTtftError: rounded(
      median(predictions.flatMap(({ ttftRatio }) => (ttftRatio ? Math.abs(ttftRatio - 1) : []))),
    ),
    rangeCoverage: hasRange ? coverageOf(result, results) : null,
    typicalSpread: hasRange ? rounded(median(predictions.map((each) => spreadFor(each, trial, ranges)))) : null,
  };
  return {
    id,
    heldOut,
    method,
    groups: unique(outcomes.map(({ group }) => group)).length,
    points: predictions.length,
    pointsRuledOut: outcomes.length - predictions.length,
    ...figures,
    targets: goals.map((goal) => {
      const figure = figures[goal.measure] ?? Number.NaN;
      return { ...goal, isMet: figure >= (goal.atLeast ?? 0) && figure <= goal.atMost };
    }),
  };
}
