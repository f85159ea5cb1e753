import stored from '../../data/calibration.json';
import { oncePer } from '../base/cache';
import { architectureKey } from '../catalog/architecture';
import { MODELS } from '../catalog/catalog';
import { expertCountOf } from '../catalog/layer-groups';
import type { Model } from '../catalog/model-schema';
import type { Server } from './server';

// Named here, so that the published types spell these out and do not import the data file.
const { coefficients, ttft } = stored;

/** Each multiplies one term of the time per token. A `Factor` is real time over the time at the data sheet's rate. */
export type Coefficients = typeof coefficients;
export type TtftCoefficients = typeof ttft.mean;

/** What an adjustment stretches, in the order in which it lists them: five parts of the time per token, and TTFT. */
export const PARTS = ['fixed', 'weights', 'batch', 'prefill', 'context', 'ttft'] as const;
export type Stretch = Record<(typeof PARTS)[number], number>;

export interface Calibration {
  coefficients: Coefficients;
  /** A benchmark's clients all start at once, which lifts its mean TTFT far above its median. So each has its own terms. */
  ttft: Record<keyof typeof ttft, TtftCoefficients>;
  /** By group of servers: the logarithm of a factor on each part, in hundredths. */
  adjustments: Record<string, number[]>;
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
const familyOf = oncePer((model: Model): string => FIRST_MODEL_OF_ARCHITECTURE.get(architectureKey(model)) ?? 'custom');

/** The groups that a server belongs to, widest first. It takes the adjustment of each one that was measured. */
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
    modelOnEngine: `${family} ${engine.id}`,
    modelOnGeneration: `${family} ${gpu.architecture} ${engine.id}`,
    modelOnGpu: `${family} ${gpu.id}`,
    stack: `${family} ${gpu.id} ${engine.id} ${precision}`,
  };
}

export type Groups = ReturnType<typeof groupsOf>;

export type Technique = 'dp-attention' | 'speculation';

/** A technique has groups of its own, since engines and models gain from it unequally. */
export function techniqueGroupsOf(server: Server, { model, stack }: Groups) {
  const used: Technique[] = [];
  if (server.attentionRanks > 1) used.push('dp-attention');
  if (server.draftTokens > 0) used.push('speculation');
  return used.map((technique) => ({
    technique,
    onEngine: `${technique} ${server.gpu.vendor} ${server.engine.id}`,
    onModel: `${technique} ${model}`,
    onStack: `${technique} ${stack}`,
  }));
}

/** The factor on each part, from all of a server's groups. */
export function stretchOf(server: Server, { adjustments }: Calibration): Stretch {
  const groups = groupsOf(server);
  const names = [...Object.values(groups), ...techniqueGroupsOf(server, groups).flatMap(Object.values)];
  const known = names.map((name) => adjustments[name]).filter((hundredths) => hundredths !== undefined);
  const factorOn = (part: number) => Math.exp(known.reduce((total, each) => total + (each[part] ?? 0), 0) / 100);
  const [fixed = 1, weights = 1, batch = 1, prefill = 1, context = 1, ttft = 1] = PARTS.map((_, part) =>
    factorOn(part),
  );
  return { fixed, weights, batch, prefill, context, ttft };
}
