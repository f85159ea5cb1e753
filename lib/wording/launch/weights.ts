import { RECIPES } from '../../catalog/launch';
import type { Checkpoint, EngineLaunch } from '../../catalog/launch-schema';
import { type Precision, precisionName } from '../../catalog/precision';
import type { Server } from '../../performance/server';

export const PLACEHOLDER = 'YOUR_CHECKPOINT';

export interface Weights {
  /** A Hugging Face id, a path or the placeholder. */
  name: string;
  isQuantisedAtLoad: boolean;
  flags: string[];
  env: Record<string, string>;
  notes: string[];
}

function loads({ format, engines, architectures }: Checkpoint, { engine, gpu }: Server, launch: EngineLaunch): boolean {
  return (
    (engines?.includes(engine.id) ?? true) &&
    (architectures?.includes(gpu.architecture) ?? true) &&
    (gpu.computeCapability ?? 0) >= (launch.leastComputeCapability[format] ?? 0) &&
    !launch.needsConversion?.includes(format)
  );
}

function recipeFor({ flags, kernels }: Partial<Checkpoint>, { engine, gpu }: Server): Pick<Weights, 'flags' | 'env'> {
  const ours = kernels?.engine === engine.id && kernels.architectures.includes(gpu.architecture) ? kernels : null;
  return { flags: [...(flags?.[engine.id] ?? []), ...(ours?.flags ?? [])], env: ours?.env ?? {} };
}

interface Source {
  /** No published checkpoint is the one that was planned. */
  isOwn: boolean;
  /** Where the user's config.json says so. */
  storedIn?: Precision;
}

/**
 * Which weights to serve: a published checkpoint in the set-up's precision, a BF16 one that the engine quantises,
 * or one that the user must name. The user's own is taken to need its base's flags and, unless its config
 * says otherwise, to be in its base's precision.
 */
export function weightsFor(server: Server, launch: EngineLaunch, { isOwn, storedIn }: Source): Weights {
  const { model, engine, gpu, precision } = server;
  const checkpoints = RECIPES.get(model.id)?.checkpoints;
  const publishedIn = (wanted: Precision) =>
    checkpoints?.find((checkpoint) => checkpoint.precision === wanted && loads(checkpoint, server, launch));

  const published = isOwn ? undefined : publishedIn(precision);
  if (published) {
    const notes = published.note ? [published.note] : [];
    return { name: published.id, isQuantisedAtLoad: false, ...recipeFor(published, server), notes };
  }

  const nativePrecision = model.nativePrecision ?? 'bf16';
  const native = publishedIn(nativePrecision);
  const { flags, env } = recipeFor(native ?? {}, server);
  const quantise = (storedIn ?? nativePrecision) === 'bf16' ? launch.quantiseAtLoad[precision] : undefined;
  const wanted = precisionName(precision);
  if ((storedIn ?? nativePrecision) !== precision && !quantise) {
    const note = `Put a checkpoint that is already in ${wanted}, and that ${engine.name} loads on the ${gpu.name}, in place of ${PLACEHOLDER}.`;
    return { name: PLACEHOLDER, isQuantisedAtLoad: false, flags, env, notes: [note] };
  }

  const name = isOwn ? undefined : checkpoints ? native?.id : model.huggingFaceId;
  const notes = name ? [] : [`Put your model's Hugging Face id or path in place of ${PLACEHOLDER}.`];
  if (!checkpoints && !name) notes.push('If its repository has code of its own, add the flag that trusts remote code.');
  if (quantise)
    notes.push(
      `This quantises to ${wanted} while loading. With a checkpoint already in ${wanted}, drop ${quantise[0]}.`,
    );
  return {
    name: name ?? PLACEHOLDER,
    isQuantisedAtLoad: Boolean(quantise),
    flags: [...(quantise ?? []), ...flags],
    env,
    notes,
  };
}
