import stored from '../../data/calibration.json';
import { architectureKey } from '../catalog/architecture';
import { MODELS } from '../catalog/catalog';
import { expertCountOf } from '../catalog/layer-groups';
import type { Model } from '../catalog/schema';
import type { Server } from './server';

/** Each multiplies one term of the time per token. A `Factor` is real time over the time at the data sheet's rate. */
export type Coefficients = typeof stored.coefficients;
export type TtftCoefficients = typeof stored.ttft.mean;
export type TtftStatistic = keyof typeof stored.ttft;

/** The parts of the time per token that an adjustment stretches, in the order in which it lists them. */
export const PARTS = ['fixed', 'weights', 'batch', 'prefill'] as const;

export interface Calibration {
  coefficients: Coefficients;
  /** A benchmark's clients all start at once, which lifts its mean TTFT far above its median. So each has its own terms. */
  ttft: Record<TtftStatistic, TtftCoefficients>;
  /** By group of set-ups: the logarithm of a factor, in hundredths, on each of the parts and then on TTFT. */
  adjustments: Record<string, number[]>;
  /** Where estimated curves stop: only one measured curve in twenty goes further. */
  maxConcurrency: number;
  /** Catalogue ids. */
  measuredModels: string[];
  /** Those with a published run of any kind, fitted or not. */
  gpusWithRuns: string[];
  /** By attention kind. */
  longestPromptTokens: Record<string, number>;
}

export const CALIBRATION: Calibration = stored;

const FIRST_MODEL_OF_ARCHITECTURE = new Map(MODELS.toReversed().map((model) => [architectureKey(model), model.id]));

/** One name for all models of an architecture, so that what was measured on one informs the others. */
const familyOf = (model: Model): string => FIRST_MODEL_OF_ARCHITECTURE.get(architectureKey(model)) ?? 'custom';

/** The groups that a set-up belongs to, widest first. It takes the adjustment of each one that was measured. */
export function groupsOf({ model, gpu, engine, precision, gpusPerReplica }: Server) {
  const family = familyOf(model);
  const kind = expertCountOf(model) ? 'experts' : 'dense';
  return {
    vendor: `${gpu.vendor} ${kind}`,
    generation: `${gpu.architecture} ${precision}`,
    gpu: gpu.id,
    engine: `${engine.id} ${kind}`,
    model: family,
    modelOnCount: `${family} x${gpusPerReplica}`,
    modelOnGeneration: `${family} ${gpu.architecture} ${engine.id}`,
    modelOnGpu: `${family} ${gpu.id}`,
    stack: `${family} ${gpu.id} ${engine.id} ${precision}`,
  };
}

export type Groups = ReturnType<typeof groupsOf>;
