import { formatNumber } from '../base/format';
import type { Estimator } from './estimator';
import type { Reach } from './ranges';
import { contextObstacle, doesNotFit } from './support';
import { latestTtftSeconds, modelledSecondsPerToken, modelledTtftSeconds, timingOf } from './timing';
import {
  type LoadPoint,
  type ServingCurve,
  type Setup,
  type Unavailable,
  unavailable,
  type Warning,
  type Workload,
} from './types';

/** A scaled or estimated curve that can be read at any load. */
export interface Prediction extends Pick<ServingCurve, 'basis' | 'warnings'> {
  evidence: 'scaled' | 'estimated';
  reach: Reach;
  /** The hardware limit in seconds a token, or 0 where the basis is not bound by it. */
  floor: number;
  /** The loads that a plan may choose from, rising. */
  concurrencies: number[];
  pointAt(concurrency: number): LoadPoint;
}

const longPromptWarningByLength = new Map<number, Warning>();

/** `measuredTokens` is the longest prompt among the curves that are being scaled. */
export function longPromptWarnings(
  { model }: Setup,
  workload: Workload,
  { calibration }: Estimator,
  measuredTokens = 0,
): Warning[] {
  const longest = Math.max(measuredTokens, calibration.longestPromptTokens[model.attentionKind] ?? 0);
  if (workload.inputTokens <= longest) return [];
  const warning = longPromptWarningByLength.get(longest) ?? {
    code: 'beyond-measured-prompts',
    message: longest
      ? `The longest prompt measured for this kind of model is ${formatNumber(longest)} tokens. Past it, the range may be too narrow.`
      : 'No model with this kind of attention was measured, so the range may be too narrow.',
  };
  if (measuredTokens < longest || !longest) longPromptWarningByLength.set(longest, warning);
  return [warning];
}

function doublingsUpTo(top: number): number[] {
  const concurrencies: number[] = [];
  for (let concurrency = 1; concurrency < top; concurrency *= 2) concurrencies.push(concurrency);
  concurrencies.push(top);
  return concurrencies;
}

/** The calibrated physical model alone. */
export function estimatedPrediction(setup: Setup, workload: Workload, estimator: Estimator): Prediction | Unavailable {
  if (setup.engine.ownCurvesOnly) {
    return unavailable(
      'not-measured',
      `${setup.engine.name} is never estimated. Add a run of your own with this set-up.`,
    );
  }
  const { costs, obstacle, reach, warnings } = estimator.profileOf(setup);
  const ruledOut = obstacle ?? contextObstacle(setup, workload);
  if (ruledOut) return ruledOut;
  const timing = timingOf(costs, workload);
  if (timing.capacity < 1) return doesNotFit(setup, workload);
  return {
    evidence: 'estimated',
    basis: null,
    reach,
    floor: costs.floor,
    warnings: [...warnings, ...longPromptWarnings(setup, workload, estimator)],
    concurrencies: doublingsUpTo(Math.min(Math.floor(timing.capacity), estimator.calibration.maxConcurrency)),
    pointAt: (concurrency) => ({
      concurrency,
      outputTokPerS: concurrency / Math.max(costs.floor, modelledSecondsPerToken(timing, concurrency)),
      ttftMs: {
        mean: 1000 * Math.min(modelledTtftSeconds(timing, concurrency), latestTtftSeconds(timing, concurrency)),
      },
      isThroughputDerived: false,
    }),
  };
}
