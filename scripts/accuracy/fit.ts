import { oncePer } from '@/lib/base/cache';
import { groupBy, unique } from '@/lib/base/collections';
import { quantile, sum, toDigits } from '@/lib/base/statistics';
import { sourceById } from '@/lib/catalog/catalog';
import { attentionKindOf } from '@/lib/catalog/layer-groups';
import type { Curve } from '@/lib/catalog/schema';
import {
  type Calibration,
  type Coefficients,
  type Groups,
  groupsOf,
  PARTS,
  type TtftCoefficients,
  type TtftStatistic,
} from '@/lib/performance/calibration';
import { secondsPerToken } from '@/lib/performance/interpolate';
import { loadPointsOf } from '@/lib/performance/load-points';
import { isTrusted } from '@/lib/performance/published';
import { provenPoolBytes, workloadOf } from '@/lib/performance/scale';
import { serverOfRun } from '@/lib/performance/server';
import { modelledSecondsPerToken, modelledTtftSeconds, timingOf } from '@/lib/performance/timing';
import { physicalCosts, stretched, type UnitCosts } from '@/lib/performance/unit-costs';
import { fitAdjustments, type Member, type Spread } from './adjustments';
import { fitFactors, type Observation } from './least-squares';

/** Where the fit starts, and where a coefficient stays if no measurement speaks about it. */
const PRIOR: Coefficients = {
  stepUs: 500,
  layerUs: 30,
  layerWidthUs: 10,
  expertLayerUs: 40,
  attentionStageUs: 20,
  allReduceUs: 10,
  slowLinkUs: 10,
  smallGpuUs: 10,
  fp8ExpertLayerUs: 20,
  indexerUs: 20,
  expertSliceFactor: 0.05,
  weightReadFactor: 1.2,
  expertReadFactor: 1.2,
  kvReadFactor: 1.2,
  batchGrowthUs: 3,
  sequenceUs: 10,
  computeFactor: 1.5,
  attentionFactor: 2,
  lostSavingShare: 0.1,
  linkFactor: 1,
  activationPasses: 10,
  routingPasses: 3,
  prefillLayerUs: 100,
};
const TTFT_PRIOR: TtftCoefficients = { fixedMs: 10, ownPrefills: 1, otherPrefills: 0.1, steps: 4, queueShare: 1 };
/** How hard the coefficients are pulled towards where they start. */
const PRIOR_STIFFNESS = 0.3;

const SPREADS: Record<keyof Groups, Spread> = {
  vendor: [0.1, 0.1],
  generation: [0.08, 0.08],
  gpu: [0.06, 0.06],
  engine: [0.05, 0.08],
  model: [0.05, 0.08],
  modelOnCount: [0.05, 0.1],
  modelOnGeneration: [0.05, 0.08],
  modelOnGpu: [0.02, 0.03],
  stack: [0.05, 0.08],
};
/** Each run has a factor of its own, so that its settings and versions are not taken for the GPU's or the model's. */
const RUN_SPREAD: Spread = [0.07, 0.1];
/** So has a lab that does not say how it set its servers up. */
const LAB_SPREAD: Spread = [0.15, 0.08];
/** A server on default settings may be several times slower than a tuned one, so it says next to nothing of it. */
const UNTUNED_RUN_SPREAD: Spread = [0.5, 0.5];
/** TTFT strays about twice as far as time per token does, and its groups differ more. */
const TTFT_WEIGHT = 0.25;
const TTFT_SPREAD = 1.5;

/** One source's curves of one model, GPU, engine and precision, from one month. */
interface Run extends Omit<Member, 'observations'> {
  /** Those of its groups that say nothing of any other set-up. */
  ownGroups: string[];
  stack: string;
  isUntuned: boolean;
  curves: Curve[];
  /** Of each point. A long sweep says less than as many points spread over several runs. */
  weight: number;
}

export const groupsOfCurve = oncePer((curve: Curve): Groups => groupsOf(serverOfRun(curve)));

export const isUntuned = ({ tuning }: Curve): boolean => tuning === 'defaults';

/** Publishers' names start with the lab's, and one lab may have several sources. */
export const labOf = oncePer(({ source }: Curve): string =>
  sourceById(source).publisher.replace(/^The /, '').replace(/\W.*/, ''),
);

/** A run that covers several GPU counts is listed once for each. */
function runsOf(curves: readonly Curve[]): Run[] {
  const nameOf = (curve: Curve) =>
    [groupsOfCurve(curve).stack, curve.source, curve.tuning, curve.date?.slice(0, 7)].join();
  return [...groupBy(curves, nameOf)].flatMap(([name, all]) =>
    [...groupBy(all, ({ gpus }) => gpus).values()].map((same) => {
      const groups = groupsOfCurve(same[0]);
      const shared = Object.entries(SPREADS).map(([kind, spread]) => ({ name: groups[kind as keyof Groups], spread }));
      const own = [
        { name, spread: isUntuned(same[0]) ? UNTUNED_RUN_SPREAD : RUN_SPREAD },
        ...(same[0].tuning ? [] : [{ name: `lab ${labOf(same[0])}`, spread: LAB_SPREAD }]),
      ];
      return {
        ownGroups: own.map((group) => group.name),
        stack: groups.stack,
        isUntuned: isUntuned(same[0]),
        curves: same,
        weight: 1 / Math.sqrt(all.flatMap(loadPointsOf).length),
        groups: [...shared, ...own],
      };
    }),
  );
}

function mapValues<Values extends Record<string, number>>(
  values: Values,
  change: (value: number, index: number) => number,
): Values {
  return Object.fromEntries(
    Object.entries(values).map(([name, value], index) => [name, change(value, index)]),
  ) as Values;
}

/** The model is linear, so running it with one coefficient switched on at a time gives its terms. */
const eachAlone = <Values extends Record<string, number>>(values: Values): Values[] =>
  Object.keys(values).map((_, term) => mapValues(values, (value, index) => (index === term ? value : 0)));

const costsOf = (curve: Curve, coefficients: Coefficients): UnitCosts =>
  physicalCosts(serverOfRun(curve), coefficients, { mean: TTFT_PRIOR, p50: TTFT_PRIOR });

/** Where a run held more requests than the memory model allows, that error is kept out of the speeds. */
const poolBytesOf = oncePer((curve: Curve): number => {
  const costs = costsOf(curve, PRIOR);
  return Math.max(costs.kvPoolBytes, provenPoolBytes(curve, costs));
});

function observe(curve: Curve, termCosts: UnitCosts[], target: 'time' | TtftStatistic, weight: number): Observation[] {
  const timings = termCosts.map((costs) => timingOf(costs, workloadOf(curve), poolBytesOf(curve)));
  return loadPointsOf(curve).flatMap((point) => {
    const measured = target === 'time' ? secondsPerToken(point) : (point.ttftMs[target] ?? 0) / 1000;
    if (!measured) return [];
    const terms = timings.map((timing) =>
      target === 'time'
        ? modelledSecondsPerToken(timing, point.concurrency)
        : modelledTtftSeconds(timing, point.concurrency, target),
    );
    return { terms, measured, weight };
  });
}

/** Remembered, because the scorecard fits the same curves many times. */
const priorTermsOf = oncePer((curve: Curve) =>
  observe(
    curve,
    eachAlone(PRIOR).map((term) => costsOf(curve, term)),
    'time',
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

function fitTime(runs: readonly Run[]) {
  const coefficients = fitCoefficients(
    PRIOR,
    runs.flatMap(({ curves, weight, isUntuned }) =>
      isUntuned ? [] : curves.flatMap(priorTermsOf).map((each) => ({ ...each, weight })),
    ),
    PRIOR_STIFFNESS,
  );
  const costs = oncePer((curve: Curve) => costsOf(curve, coefficients));
  const partsOf = (curve: Curve) =>
    PARTS.map((part) =>
      stretched(
        costs(curve),
        PARTS.map((other) => Number(other === part)),
      ),
    );
  const members = runs.map(({ groups, curves, weight }) => ({
    groups,
    observations: curves.flatMap((curve) => observe(curve, partsOf(curve), 'time', weight)),
  }));
  const adjustments = fitAdjustments(members, PARTS.length);
  const asRun = new Map(
    runs.flatMap(({ groups, curves }) => {
      const factors = added(groups.map(({ name }) => adjustments.get(name) ?? [])).map(Math.exp);
      return curves.map((curve) => [curve, stretched(costs(curve), factors)]);
    }),
  );
  return { coefficients, adjustments, asRun };
}

function fitTtft(runs: readonly Run[], asRun: Map<Curve, UnitCosts>) {
  const observeRun = ({ curves, weight }: Run, statistic: TtftStatistic, terms: TtftCoefficients[]) =>
    curves.flatMap((curve) => {
      const termCosts = terms.map((term) => ({ ...(asRun.get(curve) as UnitCosts), ttft: { mean: term, p50: term } }));
      return observe(curve, termCosts, statistic, weight * TTFT_WEIGHT);
    });
  const terms = eachAlone(TTFT_PRIOR);
  const fit = (statistic: TtftStatistic) =>
    fitCoefficients(
      TTFT_PRIOR,
      runs.flatMap((run) => (run.isUntuned ? [] : observeRun(run, statistic, terms))),
      PRIOR_STIFFNESS * TTFT_WEIGHT,
    );
  const coefficients = { mean: fit('mean'), p50: fit('p50') };
  const members = runs.map((run) => ({
    groups: run.groups.map(({ name, spread }) => ({ name, spread: [TTFT_SPREAD * Math.hypot(...spread), 0] as const })),
    observations: [...observeRun(run, 'mean', [coefficients.mean]), ...observeRun(run, 'p50', [coefficients.p50])],
  }));
  return { coefficients, adjustments: fitAdjustments(members, 1) };
}

/** Runs' own factors are not kept. A stack takes their mean, so that its other GPU counts are estimated as it ran. */
function storedAdjustments(tuned: readonly Run[], logsOf: (group: string) => number[]): Calibration['adjustments'] {
  const byStack = groupBy(tuned, ({ stack }) => stack);
  const weightOf = ({ curves, weight }: Run) => weight * curves.flatMap(loadPointsOf).length;
  const names = unique(tuned.flatMap(({ curves }) => curves.flatMap((curve) => Object.values(groupsOfCurve(curve)))));
  return Object.fromEntries(
    names.sort().map((name) => {
      const runs = byStack.get(name) ?? [];
      const total = sum(runs.map(weightOf));
      const ofRuns = runs.map((run) =>
        added(run.ownGroups.map(logsOf)).map((value) => (value * weightOf(run)) / total),
      );
      return [name, added([logsOf(name), ...ofRuns]).map((value) => Math.round(value * 100) || 0)];
    }),
  );
}

function longestPrompts(curves: readonly Curve[]): Record<string, number> {
  const byKind = groupBy(curves, (curve) => attentionKindOf(serverOfRun(curve).model));
  return Object.fromEntries(
    [...byKind].map(([kind, same]) => [kind, Math.max(...same.map((curve) => curve.inputTokens))]),
  );
}

const isFitted = oncePer(isTrusted);

/** From published curves of any kind, of which it fits the trusted ones. The same curves always give the same result. */
export function fitCalibration(published: readonly Curve[]): Calibration {
  const curves = published.filter((curve) => isFitted(curve));
  const runs = runsOf(curves);
  const time = fitTime(runs);
  const ttft = fitTtft(runs, time.asRun);
  const topLoads = curves.map((curve) => loadPointsOf(curve).at(-1)?.concurrency ?? 1);
  return {
    coefficients: time.coefficients,
    ttft: ttft.coefficients,
    maxConcurrency: Math.round(quantile(topLoads, 0.95) ?? 1),
    measuredModels: unique(published.map(({ model }) => model)),
    gpusWithRuns: unique(published.map(({ gpu }) => gpu)),
    longestPromptTokens: longestPrompts(curves),
    adjustments: storedAdjustments(
      runs.filter((run) => !run.isUntuned),
      (group) => [time, ttft].flatMap(({ adjustments }) => adjustments.get(group) ?? []),
    ),
  };
}
