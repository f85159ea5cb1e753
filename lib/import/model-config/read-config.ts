import { isRecord } from '../../base/collections';
import { formatNumber } from '../../base/format';
import { InputError } from '../../base/input-error';
import { JsonError, parseJson } from '../../base/json';
import { modelSchema } from '../../catalog/checked-model';
import { precisionName } from '../../catalog/precision';
import type { Checkpoint, Model } from '../../catalog/schema';
import { weightBytes } from '../../performance/footprint';
import { BYTES_PER_GB } from '../../performance/pool';
import { MAX_LABEL_LENGTH } from '../../scenario/limits';
import { at, textAt } from '../json';
import { quoted } from '../text';
import { ARCHITECTURES, type Architecture, UNKNOWN_FAMILY } from './architectures';
import { fieldsOf, statesNoDraftLayers, unreadSizeKey } from './fields';
import { layersOf } from './layers';
import { type Quantisation, quantisationOf } from './quantisation';
import { shapeOf } from './shape';
import { isStock, modelsLike, twinOf } from './twin';

/** Quantised checkpoints list every layer that they skip, which makes some configs this long. */
export const MAX_CONFIG_BYTES = 4_000_000;

export interface ModelConfigReading {
  /** Its id is `custom`. */
  model: Model;
  /** The catalogue model whose curves apply, if there is one. */
  sameArchitectureAs: string | null;
  /** Where it differs from that model, if it does. */
  checkpoint?: Checkpoint;
  /** The config shows that its weights are not that model's own. */
  isFineTune: boolean;
  notes: string[];
}

function parseObject(text: string): Record<string, unknown> {
  if (text.length > MAX_CONFIG_BYTES)
    throw new InputError(`this is over ${MAX_CONFIG_BYTES / 1e6} MB, too large for a config.json`);
  let config: unknown;
  try {
    config = parseJson(text, { allowNonFinite: true });
  } catch (error) {
    if (!(error instanceof JsonError)) throw error;
    throw new InputError(`this is not JSON (${error.message}). Paste the whole of config.json`);
  }
  if (!isRecord(config)) throw new InputError('a config.json is one JSON object, and this is not');
  if (config.peft_type) {
    const base = textAt(config, 'base_model_name_or_path');
    throw new InputError(
      `this is an adapter's config. Use the config.json of its base model${base ? `, ${quoted(base)}` : ''}`,
    );
  }
  return config;
}

/** A family that is not listed is sized only if it has gated feed-forward layers and no size that we do not read. */
function architectureOf(
  config: Record<string, unknown>,
  language: Record<string, unknown>,
): { architecture: Architecture; notes: string[] } {
  const type = textAt(language, 'model_type') ?? textAt(config, 'model_type');
  if (!type) throw new InputError('this has no "model_type", so it is not the config.json of a model');
  const architecture = ARCHITECTURES.get(type.toLowerCase().replace(/_text$/, ''));
  if (architecture) return { architecture, notes: [] };
  const unread = unreadSizeKey(language);
  if (!unread && /^(silu|swi)/.test(textAt(language, 'hidden_act', 'hidden_activation') ?? '')) {
    const note = `We do not know the family ${quoted(type)}, and sized it from the usual fields. Check the parameter count against its model card.`;
    return { architecture: UNKNOWN_FAMILY, notes: [note] };
  }
  const name = quoted(textAt(config, 'architectures.0') ?? type);
  throw new InputError(
    `we cannot size the architecture ${name} (model_type ${quoted(type)})${unread ? `: we do not know its ${quoted(unread)}` : ''}`,
  );
}

/** A smaller difference in size is within what we know of the catalogue's checkpoints. */
const SAME_SIZE_SHARE = 0.01;

function differencesFrom(
  twin: Model,
  { maxContextTokens, storedBytes, blockSizes = {}, draft, hasVisionEncoder }: Model,
  isFineTune: boolean,
  hasNoDraftLayers: boolean,
): Checkpoint | undefined {
  const differences: Checkpoint = {};
  if (maxContextTokens !== twin.maxContextTokens) differences.maxContextTokens = maxContextTokens;
  if (hasVisionEncoder && !twin.hasVisionEncoder) differences.hasVisionEncoder = true;
  if (draft && !twin.draft) differences.draft = draft;
  if (hasNoDraftLayers && twin.draft?.from === 'built-in') differences.draft = null;
  if (storedBytes) {
    const sizeOf = (model: Model) => weightBytes(model, storedBytes.precision).total;
    const isOtherSize = Math.abs(sizeOf({ ...twin, storedBytes }) / sizeOf(twin) - 1) > SAME_SIZE_SHARE;
    // A fine-tune that is quantised already must not be quantised again at launch.
    if (isOtherSize || (isFineTune && storedBytes.precision !== 'bf16')) differences.storedBytes = storedBytes;
    if (blockSizes[storedBytes.precision] !== twin.blockSizes?.[storedBytes.precision])
      differences.blockSizes = blockSizes;
  }
  return Object.keys(differences).length > 0 ? differences : undefined;
}

function twinNote(twin: Model | undefined, isFineTune: boolean): string {
  if (!twin)
    return 'No model in the catalogue has this architecture, so its figures are estimates until you measure it.';
  if (isFineTune) {
    return `It has the architecture of ${twin.name}, so figures for that model apply. Serving unmerged LoRA adapters adds an overhead that was not measured.`;
  }
  const others = modelsLike(twin).flatMap((other) => (other === twin ? [] : other.name));
  const alike = others.length > 0 ? `, which has the architecture of ${others.join(' and ')} too` : '';
  return `It is priced as ${twin.name}${alike}. Nothing in the config shows other weights: if they are your own, mark it as a fine-tune.`;
}

function quantisationNotes(quantisation: Quantisation | null, model: Model): string[] {
  if (!quantisation) return ['The config names no quantisation, so it is priced in BF16 unless you choose otherwise.'];
  const size = `${formatNumber(weightBytes(model, model.defaultPrecision).total / BYTES_PER_GB)} GB`;
  const note = {
    plain: `Its weights take ${size} as stored.`,
    mixed: `It mixes formats, and its weights take ${size} as stored. It is priced at the speed of ${precisionName(model.defaultPrecision)}, which most of them are in.`,
    other: `Its weights take ${size} as stored. The format is not FP8, FP4 or INT4, so it is priced at the speed of BF16.`,
    unknown:
      'We could not tell how its weights are stored, so it is priced in BF16. Choose the nearest precision yourself.',
  }[quantisation.kind];
  return quantisation.isMlx
    ? [note, 'MLX checkpoints are for Apple hardware. To serve it on a GPU, find an AWQ or GPTQ copy.']
    : [note];
}

/** Sizes a model from the text of its Hugging Face `config.json`. */
export function readModelConfig(text: string): ModelConfigReading {
  const config = parseObject(text);
  const nested = at(config, 'text_config', 'llm_config', 'language_config', 'thinker_config.text_config');
  const language = isRecord(nested) ? nested : config;
  const { architecture, notes: familyNotes } = architectureOf(config, language);
  const tied = config.tie_word_embeddings ?? architecture.implied?.tie_word_embeddings;
  const fields = fieldsOf(language, { ...architecture.implied, tie_word_embeddings: tied });
  const layers = layersOf(fields, architecture);
  const shape = shapeOf(fields, layers);
  const quantisation = quantisationOf(config, architecture, layers);
  const precision = quantisation?.stored.precision ?? 'bf16';
  const name = textAt(config, '_name_or_path')?.split(/[/\\]/).findLast(Boolean)?.slice(0, MAX_LABEL_LENGTH);
  const sized = modelSchema.safeParse({
    id: 'custom',
    name: name ?? `Your ${formatNumber(shape.totalParamsB)}B model`,
    ...shape,
    nativePrecision: quantisation && precision === 'bf16' ? undefined : precision,
    nativeFormat: quantisation?.isMxfp4 ? 'mxfp4' : undefined,
    storedBytes: quantisation?.stored,
    blockSizes: quantisation?.blockSize && { [precision]: quantisation.blockSize },
    defaultPrecision: precision,
    draft: fields.num_nextn_predict_layers && {
      from: 'built-in',
      method: language.dspark_block_size ? 'dspark' : 'mtp',
    },
    hasVisionEncoder: isRecord(config.vision_config) || undefined,
    source: 'config.json',
  });
  if (!sized.success)
    throw new InputError(
      `the sizes in this config do not make a model: check ${sized.error.issues[0]?.path.join('.')}`,
    );

  const model = sized.data;
  const twin = twinOf(model);
  const isFineTune = twin !== undefined && !isStock(model, twin, name);
  const notes = [twinNote(twin, isFineTune), ...familyNotes, ...quantisationNotes(quantisation, model)];
  if (model.hasVisionEncoder) notes.push('Only text is priced: the work of the vision encoder on images is left out.');
  return {
    model,
    sameArchitectureAs: twin?.id ?? null,
    checkpoint: twin && differencesFrom(twin, model, isFineTune, statesNoDraftLayers(language)),
    isFineTune,
    notes,
  };
}
