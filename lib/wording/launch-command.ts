import { precisionName } from '../catalog/precision';
import { kvPrecisionOf } from '../performance/footprint';
import { ENGINE_SUPPORT } from '../performance/support';
import type { Setup } from '../performance/types';
import { GPUS_PER_MACHINE } from '../performance/unit-costs';

export interface LaunchOptions {
  /** The longest request to accept, prompt and reply together. */
  maxContextTokens: number;
  maxConcurrentRequests: number;
  /** A Hugging Face id or a path, already in the set-up's precision. Left out: the model's own id. */
  checkpoint?: string;
}

export interface Launch {
  /** Quoted for a POSIX shell. Null where no single command starts the engine. */
  command: string | null;
  docsUrl: string | null;
  notes: string[];
}

const PLACEHOLDER = 'YOUR_CHECKPOINT';

const quoted = (word: string): string => (/^[\w@%+:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** The engine would read a leading dash as a flag. */
const asPath = (checkpoint: string): string => (checkpoint.startsWith('-') ? `./${checkpoint}` : checkpoint);

/** Which weights to serve: those given, the model's own, its own quantised at load, or some that the user must find. */
function weightsFor(
  { model, engine, precision }: Setup,
  given?: string,
): { name: string; flags: string[]; notes: string[] } {
  if (given) return { name: given, flags: [], notes: [] };
  const wanted = precisionName(precision);
  const native = model.nativePrecision ?? 'bf16';
  const flags = native === 'bf16' ? ENGINE_SUPPORT[engine.id]?.launch?.quantiseAtLoad[precision] : undefined;
  if (native !== precision && !flags) {
    const note = `${engine.name} needs a checkpoint that is already in ${wanted}. Put its id or path in place of ${PLACEHOLDER}.`;
    return { name: PLACEHOLDER, flags: [], notes: [note] };
  }
  const notes = model.huggingFaceId ? [] : [`Put your model's id or path in place of ${PLACEHOLDER}.`];
  if (flags)
    notes.push(`This quantises to ${wanted} while loading. With a checkpoint already in ${wanted}, drop ${flags[0]}.`);
  return { name: model.huggingFaceId ?? PLACEHOLDER, flags: flags ?? [], notes };
}

/** The command that starts one replica of a set-up. */
export function launchCommand(setup: Setup, options: LaunchOptions): Launch {
  const { model, engine, gpusPerReplica } = setup;
  const { launch, docsUrl = null } = ENGINE_SUPPORT[engine.id] ?? {};
  if (!launch) {
    const note = engine.compiled
      ? 'The build steps differ by release: follow the documentation of the release that you have pinned.'
      : 'Start it as you did for the run that you measured.';
    return { command: null, docsUrl, notes: [note] };
  }

  const weights = weightsFor(setup, options.checkpoint?.trim());
  const hasFp8Kv = kvPrecisionOf(setup) === 'fp8';
  const words = [
    ...launch.command,
    asPath(weights.name),
    ...weights.flags,
    ...[launch.gpus, gpusPerReplica],
    ...(hasFp8Kv ? launch.fp8Kv : []),
    ...[launch.context, Math.min(Math.ceil(options.maxContextTokens), model.maxContextTokens)],
    ...[launch.batch, Math.ceil(options.maxConcurrentRequests)],
    ...(launch.always ?? []),
  ];
  const notes = [...weights.notes];
  if (hasFp8Kv)
    notes.push('The KV cache is in FP8, which can change answers a little. BF16 holds half as many tokens.');
  if (model.linearLayers > 0 && launch.hybridNote) notes.push(launch.hybridNote);
  if (gpusPerReplica > GPUS_PER_MACHINE)
    notes.push('A replica that spans machines needs more set-up than this command.');
  return { command: words.map((word) => quoted(String(word))).join(' '), docsUrl, notes };
}
