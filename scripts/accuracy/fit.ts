import { groupBy, unique } from '@/lib/base/collections';
import { quantile, toDigits } from '@/lib/base/statistics';
import type { Curve } from '@/lib/catalog/schema';
import {
  type Calibration,
  type Coefficients,
  type Groups,
  groupsOf,
  PARTS,
  type TtftCoefficients,
} from '@/lib/performance/calibration';
import { secondsPerToken } from '@/lib/performance/interpolate';
import { loadPointsOf } from '@/lib/performance/load-points';
import { setupOfCurve } from '@/lib/performance/published';
import { workloadOf } from '@/lib/performance/scale';
import { modelledSecondsPerToken, modelledTtftSeconds, timingOf } from '@/lib/performance/timing';
import type { Setup } from '@/lib/performance/types';
import { calibratedCosts, physicalCosts, stretched, type UnitCosts } from '@/lib/performance/unit-costs';
import { fitFactors, NormalEquations, type Observation } from './least-squares';

/** Where the fit starts, and where a coefficient stays if no measurement speaks about it. */
const PRIOR: Coefficients = {
  stepUs: 500,
  layerUs: 30,
  layerWidthUs: 10,
  expertLayerUs: 40,
  attentionStageUs: 20,
  allReduceUs: 10,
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
const SWEEPS = 12;

/** How hard each kind of group is pulled towards no adjustment. */
const STIFFNESS: Record<keyof Groups, number> = {
  vendor: 0.5,
  generation: 0.5,
  gpu: 1,
  engine: 1,
  model: 0.5,
  modelOnCount: 1,
  modelOnGeneration: 0.5,
  modelOnGpu: 2,
  stack: 0.05,
};

interface Sample {
  curve: Curve;
  weight: number;
}

interface Observed {
  groups: Groups;
  observations: Observation[];
}

/** A long sweep of one stack says less than as many points spread over several, so its points count for less. */
function samplesOf(curves: readonly Curve[]): Sample[] {
  return [...groupBy(curves, (curve) => groupsOf(setupOfCurve(curve)).stack).values()].flatMap((stack) => {
    const weight = 1 / Math.sqrt(stack.flatMap(loadPointsOf).length);
    return stack.map((curve) => ({ curve, weight }));
  });
}

/** The model is linear, so running it with one term switched on at a time gives the terms. */
function observe({ curve, weight }: Sample, termCosts: UnitCosts[], target: 'time' | 'ttft'): Observed {
  const timings = termCosts.map((costs) => timingOf(costs, workloadOf(curve)));
  const modelled = target === 'time' ? modelledSecondsPerToken : modelledTtftSeconds;
  const observations = loadPointsOf(curve).flatMap((point) => {
    const measured = target === 'time' ? secondsPerToken(point) : (point.ttftMs.mean ?? 0) / 1000;
    return measured ? [{ terms: timings.map((timing) => modelled(timing, point.concurrency)), measured, weight }] : [];
  });
  return { groups: groupsOf(setupOfCurve(curve)), observations };
}

function mapValues<Values extends Record<string, number>>(
  values: Values,
  change: (value: number, index: number) => number,
): Values {
  return Object.fromEntries(
    Object.entries(values).map(([name, value], index) => [name, change(value, index)]),
  ) as Values;
}

function fitCoefficients<Values extends Record<string, number>>(
  prior: Values,
  observeTerms: (terms: Values[]) => Observed[],
): Values {
  const terms = Object.keys(prior).map((_, term) => mapValues(prior, (value, index) => (index === term ? value : 0)));
  const observations = observeTerms(terms).flatMap((observed) => observed.observations);
  const factors = fitFactors(observations, terms.length, PRIOR_STIFFNESS);
  return mapValues(prior, (value, index) => toDigits(value * (factors[index] ?? 1), 3));
}

/** Ridge regression by backfitting: each group in turn explains what the others leave. Gives logarithms of factors. */
function fitAdjustments(observed: Observed[], size: number): Map<string, number[]> {
  const none = new Array<number>(size).fill(0);
  const adjustments = new Map<string, number[]>();
  const members = observed.map((member) => ({ ...member, logs: none }));
  const kinds = Object.keys(STIFFNESS) as (keyof Groups)[];
  const groups = kinds.flatMap((kind) =>
    [...groupBy(members, (member) => member.groups[kind])].map(([name, inGroup]) => ({ name, inGroup, kind })),
  );
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (const { name, inGroup, kind } of groups) {
      const equations = new NormalEquations(size);
      for (const { observations, logs } of inGroup) {
        const factors = logs.map(Math.exp);
        for (const observation of observations) equations.add(observation, factors);
      }
      const current = adjustments.get(name) ?? none;
      const step = equations.solve(current, STIFFNESS[kind]);
      const moved = (logs: number[]) => logs.map((value, part) => value + (step[part] ?? 0));
      adjustments.set(name, moved(current));
      for (const member of inGroup) member.logs = moved(member.logs);
    }
  }
  return adjustments;
}

const inHundredths = (logs: number[] = []): number[] => logs.map((value) => Math.round(value * 100) || 0);

function longestPrompts(curves: readonly Curve[]): Record<string, number> {
  const byKind = groupBy(curves, (curve) => setupOfCurve(curve).model.attentionKind);
  return Object.fromEntries(
    [...byKind].map(([kind, same]) => [kind, Math.max(...same.map((curve) => curve.inputTokens))]),
  );
}

/** Deterministic: the same curves always give the same calibration. */
export function fitCalibration(curves: readonly Curve[]): Calibration {
  const samples = samplesOf(curves);
  const observeAll = (target: 'time' | 'ttft', termCosts: (setup: Setup) => UnitCosts[]) =>
    samples.map((sample) => observe(sample, termCosts(setupOfCurve(sample.curve)), target));

  const coefficients = fitCoefficients(PRIOR, (terms) =>
    observeAll('time', (setup) => terms.map((term) => physicalCosts(setup, term, TTFT_PRIOR))),
  );
  const eachPartAlone = PARTS.map((part) => PARTS.map((other) => Number(other === part)));
  const parts = observeAll('time', (setup) =>
    eachPartAlone.map((factors) => stretched(physicalCosts(setup, coefficients, TTFT_PRIOR), factors)),
  );
  const timeAdjustments = [...fitAdjustments(parts, PARTS.length)];
  const timeOnly: Calibration = {
    coefficients,
    ttft: TTFT_PRIOR,
    maxConcurrency: Math.round(
      quantile(
        curves.map((curve) => loadPointsOf(curve).at(-1)?.concurrency ?? 1),
        0.95,
      ) ?? 1,
    ),
    measuredModels: unique(curves.map((curve) => curve.model)),
    longestPromptTokens: longestPrompts(curves),
    adjustments: Object.fromEntries(timeAdjustments.map(([name, logs]) => [name, inHundredths(logs)])),
  };

  const observeTtft = (terms: TtftCoefficients[]) =>
    observeAll('ttft', (setup) => {
      const costs = calibratedCosts(setup, timeOnly);
      return terms.map((ttft) => ({ ...costs, ttft }));
    });
  const ttft = fitCoefficients(TTFT_PRIOR, observeTtft);
  const ttftAdjustments = fitAdjustments(observeTtft([ttft]), 1);
  const adjustments = timeAdjustments.map(([name, logs]) => [
    name,
    inHundredths([...logs, ...(ttftAdjustments.get(name) ?? [])]),
  ]);
  return { ...timeOnly, ttft, adjustments: Object.fromEntries(adjustments) };
}
