import type { Precision } from '../catalog/precision';
import type { Server } from '../performance/server';
import { RECIPES } from './data';
import type { Deployment } from './deployment';
import type { EngineLaunch, PublishedCheckpoint, RunSettings, Settings } from './schema';
import { flagsIn } from './settings';

export type WeightsNote =
  | { code: 'name-quantised-checkpoint' | 'recipe-wants-fp8-kv' }
  | { code: 'recipe'; text: string }
  | { code: 'name-checkpoint'; mayHaveOwnCode: boolean }
  | { code: 'quantised-at-load'; flag: string };

export const PLACEHOLDER = 'YOUR_CHECKPOINT';

export interface Weights {
  /** A Hugging Face id, a path or the placeholder. */
  name: string;
  /** That of the files, which are wider than the plan's where the engine quantises them. */
  storedIn: Precision;
  /** NVIDIA's checkpoints ask for an FP8 cache, and engines obey. */
  asksForFp8Kv: boolean;
  settings: Settings;
  notes: WeightsNote[];
}

function loads(
  { format, engines, architectures }: PublishedCheckpoint,
  { engine, gpu }: Server,
  launch: EngineLaunch,
): boolean {
  return (
    (engines?.includes(engine.id) ?? true) &&
    (architectures?.includes(gpu.architecture) ?? true) &&
    (gpu.computeCapability ?? 0) >= (launch.leastComputeCapability[format] ?? 0) &&
    !launch.needsConversion?.includes(format)
  );
}

function settingsFor({ flags, kernels }: Partial<PublishedCheckpoint> = {}, { engine, gpu }: Server): Settings {
  const ours = kernels?.engine === engine.id && kernels.architectures.includes(gpu.architecture) ? kernels : null;
  return { flags: { ...flagsIn(flags?.[engine.id]), ...flagsIn(ours?.flags) }, env: ours?.env };
}

/** The checkpoint that was measured, else the first of the recipe's in this precision. */
function publishedFor({ server, basis }: Deployment, launch: EngineLaunch, run?: RunSettings) {
  const loadable = RECIPES.get(server.model.id)?.checkpoints.filter((each) => loads(each, server, launch)) ?? [];
  const inPrecision = loadable.filter(({ precision }) => precision === server.precision);
  // Some sources name a run's base model, and not the files that were served. Only those in the recipe are trusted.
  return (
    loadable.find(({ id }) => id === run?.checkpoint) ??
    inPrecision.find(({ id }) => id === basis?.checkpoint) ??
    inPrecision[0]
  );
}

/**
 * Which weights to serve: a published checkpoint in the set-up's precision, a BF16 one that the engine quantises,
 * or one that the user must name. The user's own is taken to need its base's flags and, unless its config
 * says otherwise, to be in its base's precision.
 */
export function weightsFor(deployment: Deployment, launch: EngineLaunch, run?: RunSettings): Weights {
  const { server, fineTuneName, checkpoint: ownConfig } = deployment;
  const { model, precision } = server;
  const isOwn = fineTuneName !== null || ownConfig !== undefined;
  const published = isOwn ? undefined : publishedFor(deployment, launch, run);
  if (published) {
    return {
      name: published.id,
      storedIn: precision,
      asksForFp8Kv: published.format === 'modelopt-fp8' || published.format === 'nvfp4',
      settings: settingsFor(published, server),
      notes: published.note ? [{ code: 'recipe', text: published.note }] : [],
    };
  }

  const checkpoints = RECIPES.get(model.id)?.checkpoints;
  const nativePrecision = model.nativePrecision ?? 'bf16';
  const native = checkpoints?.find((each) => each.precision === nativePrecision && loads(each, server, launch));
  const { flags, env } = settingsFor(native, server);
  const storedIn = ownConfig?.storedBytes?.precision ?? nativePrecision;
  const quantise = storedIn === 'bf16' ? launch.quantiseAtLoad[precision] : undefined;
  const unpublished = { asksForFp8Kv: false, settings: { flags: { ...flagsIn(quantise), ...flags }, env } };
  if (storedIn !== precision && !quantise) {
    return { ...unpublished, name: PLACEHOLDER, storedIn: precision, notes: [{ code: 'name-quantised-checkpoint' }] };
  }

  const name = isOwn ? undefined : checkpoints ? native?.id : model.huggingFaceId;
  const notes: WeightsNote[] = name ? [] : [{ code: 'name-checkpoint', mayHaveOwnCode: !checkpoints }];
  if (quantise?.[0]) notes.push({ code: 'quantised-at-load', flag: quantise[0] });
  return { ...unpublished, name: name ?? PLACEHOLDER, storedIn, notes };
}
