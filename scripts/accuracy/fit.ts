import { oncePer } from '@/lib/base/cache';
import { groupBy, unique } from '@/lib/base/collections';
import { sum, toDigits } from '@/lib/base/statistics';
import { DAYS_PER_MONTH, MS_PER_DAY } from '@/lib/base/units';
import { attentionKindOf } from '@/lib/catalog/layer-groups';
import {
  type Calibration,
  type Groups,
  groupsOf,
  PARTS,
  type Stretch,
  techniqueGroupsOf,
} from '@/lib/performance/calibration';
import { physicalCosts, stretched, type UnitCosts } from '@/lib/performance/unit-costs';
import { fitAdjustments, type Member, type Spread } from './adjustments';
import { fitFactors, type Observation } from './least-squares';
import { eachAlone, mapValues, observeIndexKernels, observeTime, observeTtft } from './observations';
import { OWN_SPREADS, PRIOR, SPREADS, TECHNIQUE_SPREADS, TTFT_PRIOR } from './priors';
import type { Series } from './series';

/** How hard the coefficients are pulled towards where they start. */
const PRIOR_STIFFNESS = 0.3;
/** TTFT strays about twice as far as time per token does, and its groups differ more. */
const TTFT_WEIGHT = 0.25;
const TTFT_SPREAD = 1.5;
/** A run that is this much older than the newest of its model ran on slower software. */
const CURRENT_MONTHS = 3.5;
const TIME_PARTS = PARTS.filter((part) => part !== 'ttft');

type Group = Member['groups'][number];

/** One lab's series of one model, GPU, engine and precision, from one month, on servers of the same groups. */
interface Run {
  series: [Series, ...Series[]];
  /** The groups that other servers share. */
  shared: Group[];
  own: Group[];
  /** What it shares with other runs that newer ones of its model have outdated. */
  dated: Group[];
  /** Of each point. A long sweep says less than as many points spread over several runs. */
  weight: number;
}

export const groupsOfSeries = oncePer(({ server }: Series): Groups => groupsOf(server));

const withSpreads = <Kind extends string>(names: Record<Kind, string>, spreads: Record<Kind, Spread>): Group[] =>
  (Object.keys(spreads) as Kind[]).map((kind) => ({ name: names[kind], spread: spreads[kind] }));

const sharedGroupsOf = oncePer((series: Series): Group[] => [
  ...withSpreads(groupsOfSeries(series), SPREADS),
  ...techniqueGroupsOf(series.server, groupsOfSeries(series)).flatMap((names) => withSpreads(names, TECHNIQUE_SPREADS)),
]);

function ownGroupsOf(series: Series, name: string): Group[] {
  const { kind, tuning, lab } = series;
  if (kind === 'all-at-once') {
    const visit = `visit ${lab} ${groupsOfSeries(series).modelOnGpu} ${tuning}`;
    const bursts = { name: `bursts ${lab} ${tuning}`, spread: OWN_SPREADS.allAtOnceVisit };
    return [{ name, spread: OWN_SPREADS.allAtOnceRun }, { name: visit, spread: OWN_SPREADS.allAtOnceVisit }, bursts];
  }
  const run = { name, spread: tuning === 'defaults' ? OWN_SPREADS.untunedRun : OWN_SPREADS.run };
  return tuning ? [run] : [run, { name: `lab ${lab}`, spread: OWN_SPREADS.lab }];
}

const pointCountOf = (series: readonly Series[]): number => sum(series.map(({ points }) => points.length));

const monthOf = ({ month }: Series): number => (month ? Date.parse(month) / MS_PER_DAY / DAYS_PER_MONTH : Number.NaN);

function datedGroupsIn(all: readonly Series[]): (series: Series) => Group[] {
  const tuned = all.filter(({ tuning, month }) => tuning === 'tuned' && month);
  const byModel = groupBy(tuned, (series) => groupsOfSeries(series).model);
  const newest = new Map([...byModel].map(([model, same]) => [model, Math.max(...same.map(monthOf))]));
  return (series) => {
    const { model, modelOnGpu } = groupsOfSeries(series);
    const isDated = (newest.get(model) ?? 0) - monthOf(series) > CURRENT_MONTHS;
    return isDated ? [model, modelOnGpu].map((name) => ({ name: `dated ${name}`, spread: OWN_SPREADS.dated })) : [];
  };
}

function runsOf(all: readonly Series[]): Run[] {
  const datedGroupsOf = datedGroupsIn(all);
  const nameOf = (each: Series) => [groupsOfSeries(each).stack, each.kind, each.lab, each.tuning, each.month].join();
  return [...groupBy(all, nameOf)].flatMap(([name, ofRun]) =>
    [
      ...groupBy(ofRun, (each) =>
        sharedGroupsOf(each)
          .map((group) => group.name)
          .join(),
      ).values(),
    ].map((series) => ({
      series,
      shared: sharedGroupsOf(series[0]),
      own: ownGroupsOf(series[0], name),
      dated: datedGroupsOf(series[0]),
      weight: 1 / Math.sqrt(pointCountOf(ofRun)),
    })),
  );
}

const PRIOR_TERMS = eachAlone(PRIOR);

/** Remembered, because the scorecard fits the same series many times. */
const priorObservationsOf = oncePer((series: Series) =>
  observeTime(
    series,
    PRIOR_TERMS.map((term) => physicalCosts(series.server, term)),
    1,
  ),
);

function fitCoefficients<Values extends Record<string, number>>(
  prior: Values,
  observations: Observation[],
  stiffness: number,
): Values {
  const factors = fitFactors(observations, Object.keys(prior).length, stiffness);
  return mapValues(prior, (value, index) => toDigits(value * (factors[index] ?? 1), 3));
}

const added = (lists: number[][]): number[] =>
  (lists[0] ?? []).map((_, part) => sum(lists.map((list) => list[part] ?? 0)));

const stretchBy = (factors: number[]) =>
  Object.fromEntries(PARTS.map((part, index) => [part, factors[index] ?? 1])) as Stretch;

const EACH_PART_ALONE = TIME_PARTS.map((part) => stretchBy(TIME_PARTS.map((other) => Number(other === part))));

function fitTime(runs: readonly Run[]) {
  const observations = runs.flatMap(({ series, weight }) =>
    series[0].kind !== 'all-at-once' ? series.flatMap(priorObservationsOf).map((each) => ({ ...each, weight })) : [],
  );
  const coefficients = fitCoefficients(PRIOR, [...observations, ...observeIndexKernels(PRIOR_TERMS)], PRIOR_STIFFNESS);
  const costsOf = oncePer(({ server }: Series) => physicalCosts(server, coefficients));
  const partsOf = (series: Series) => EACH_PART_ALONE.map((stretch) => stretched(costsOf(series), stretch));
  const members = runs.map(({ shared, own, dated, series, weight }) => ({
    groups: [...shared, ...own, ...dated],
    observations: series.flatMap((each) => observeTime(each, partsOf(each), weight)),
  }));
  const adjustments = fitAdjustments(members, TIME_PARTS.length);
  const asRun = new Map(
    runs.flatMap(({ shared, own, dated, series }) => {
      const logs = added([...shared, ...own, ...dated].map(({ name }) => adjustments.get(name) ?? []));
      return series.map((each) => [each, stretched(costsOf(each), stretchBy(logs.map(Math.exp)))]);
    }),
  );
  return { coefficients, adjustments, asRun };
}

function fitTtft(runs: readonly Run[], asRun: Map<Series, UnitCosts>) {
  const observeRun = ({ series, weight }: Run, statistic: 'mean' | 'p50', terms: (typeof TTFT_PRIOR)[]) =>
    series.flatMap((each) => observeTtft(each, asRun.get(each) as UnitCosts, statistic, terms, weight * TTFT_WEIGHT));
  const fit = (statistic: 'mean' | 'p50') =>
    fitCoefficients(
      TTFT_PRIOR,
      runs.flatMap((run) => observeRun(run, statistic, eachAlone(TTFT_PRIOR))),
      PRIOR_STIFFNESS * TTFT_WEIGHT,
    );
  const coefficients = { mean: fit('mean'), p50: fit('p50') };
  const members = runs.map((run) => ({
    groups: [...run.shared, ...run.own, ...run.dated].map(({ name, spread }) => ({
      name,
      spread: [TTFT_SPREAD * Math.hypot(...spread), 0] as const,
    })),
    observations: [...observeRun(run, 'mean', [coefficients.mean]), ...observeRun(run, 'p50', [coefficients.p50])],
  }));
  return { coefficients, adjustments: fitAdjustments(members, 1) };
}

/**
 * Runs' own factors are not kept. A group that is stored counts as measured, which narrows its range. So of a noisy
 * all-at-once run, only what it says about engines is kept.
 */
function storedAdjustments(runs: readonly Run[], logsOf: (group: string) => number[]): Calibration['adjustments'] {
  const names = runs.flatMap(({ series: [first], shared }) => {
    const { modelOnEngine, modelOnGeneration } = groupsOfSeries(first);
    if (first.kind === 'all-at-once') return [modelOnEngine, modelOnGeneration];
    return first.tuning === 'defaults' ? [] : shared.map(({ name }) => name);
  });
  const inHundredths = (name: string) => logsOf(name).map((value) => Math.round(value * 100) || 0);
  return Object.fromEntries(
    unique(names)
      .sort()
      .map((name) => [name, inHundredths(name)]),
  );
}

function longestPrompts(all: readonly Series[]): Record<string, number> {
  const byKind = groupBy(all, ({ server }) => attentionKindOf(server.model));
  return Object.fromEntries(
    [...byKind].map(([kind, same]) => [
      kind,
      Math.round(Math.max(...same.map(({ workload }) => workload.inputTokens))),
    ]),
  );
}

export type Fit = Omit<Calibration, 'measuredModels' | 'gpusWithRuns'>;

/** The same series always give the same result. */
export function fitCalibration(all: readonly Series[]): Fit {
  const runs = runsOf(all);
  const time = fitTime(runs);
  const ttft = fitTtft(runs, time.asRun);
  return {
    coefficients: time.coefficients,
    ttft: ttft.coefficients,
    longestPromptTokens: longestPrompts(all),
    adjustments: storedAdjustments(runs, (group) =>
      [time, ttft].flatMap(({ adjustments }) => adjustments.get(group) ?? []),
    ),
  };
}
