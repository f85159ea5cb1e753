import { isRecord, minBy, unique } from '../../base/collections';
import { formatNumber } from '../../base/format';
import { InputError } from '../../base/input-error';
import { architectureKey } from '../../catalog/architecture';
import { MODELS } from '../../catalog/catalog';
import type { Precision } from '../../catalog/precision';
import { type Model, modelSchema } from '../../catalog/schema';
import { CALIBRATION } from '../../performance/calibration';
import { MAX_LABEL_LENGTH } from '../../scenario/limits';
import { at, numberAt, textAt } from '../json';
import { quoted } from '../text';
import { ARCHITECTURES, type Fields, fieldsSchema } from './fields';
import { shapeOf } from './shape';

/** Quantised checkpoints list every layer that they skip, which makes some configs this long. */
export const MAX_CONFIG_BYTES = 2_000_000;

export interface ModelConfigReading {
  /** Its id is `custom`. */
  model: Model;
  /** The catalogue model whose curves apply, if there is one. */
  sameArchitectureAs: string | null;
  notes: string[];
}

function parseObject(text: string): Record<string, unknown> {
  if (text.length > MAX_CONFIG_BYTES)
    throw new InputError(`this is over ${MAX_CONFIG_BYTES / 1e6} MB, too large for a config.json`);
  // Text that was copied from a page may come in a code fence, with no-break spaces, and with Python's Infinity.
  const json = text
    .trim()
    .replace(/^```\w*|```$/g, '')
    .replaceAll('\u00a0', ' ')
    .replace(/(?<=[\s:[,])(-?Infinity|NaN)(?=[\s,\]}])/g, 'null');
  let config: unknown;
  try {
    config = JSON.parse(json);
  } catch (error) {
    throw new InputError(`this is not JSON (${(error as Error).message}). Paste the whole of config.json`);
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

function fieldsOf(config: Record<string, unknown>): Fields {
  const language = isRecord(config.text_config) ? config.text_config : config;
  const type = textAt(language, 'model_type') ?? textAt(config, 'model_type');
  if (!type) throw new InputError('this has no "model_type", so it is not the config.json of a model');
  const implied = ARCHITECTURES.get(type.toLowerCase().replace(/_text$/, ''));
  if (!implied) {
    const name = quoted(textAt(config, 'architectures.0') ?? type);
    throw new InputError(`we cannot size the architecture ${name} (model_type ${quoted(type)})`);
  }
  const parsed = fieldsSchema.safeParse({
    ...implied,
    tie_word_embeddings: config.tie_word_embeddings ?? implied.tie_word_embeddings,
    ...language,
  });
  if (parsed.success) return parsed.data;
  throw new InputError(parsed.error.issues.map(({ path, message }) => `"${path.join('.')}": ${message}`)[0]);
}

function precisionOfWeights(bits: number | null, type: string | null): Precision | null {
  if (type === 'float') return bits === 4 ? 'fp4' : bits === 8 ? 'fp8' : null;
  return bits === 4 ? 'int4' : null;
}

/** Null for a format that is none of our precisions, and for a mix of them. */
function quantisedPrecision(quantisation: unknown): Precision | null {
  const method = `${textAt(quantisation, 'quant_method')} ${textAt(quantisation, 'quant_algo')}`.toLowerCase();
  if (/fp4/.test(method)) return 'fp4';
  if (/fp8/.test(method)) return 'fp8';
  const groups = at(quantisation, 'config_groups');
  if (!isRecord(groups)) {
    return precisionOfWeights(
      at(quantisation, 'load_in_4bit') === true ? 4 : numberAt(quantisation, 'bits', 'w_bit'),
      null,
    );
  }
  const [precision = null, ...others] = unique(
    Object.values(groups).map((group) =>
      precisionOfWeights(numberAt(group, 'weights.num_bits'), textAt(group, 'weights.type')),
    ),
  );
  return others.length === 0 ? precision : null;
}

/** Of several with this architecture: the one that was measured, else the one most like the config. */
function twinOf(model: Model): Model | undefined {
  const twins = MODELS.filter((other) => architectureKey(other) === architectureKey(model));
  return minBy(twins, (twin) => [
    Number(!CALIBRATION.measuredModels.includes(twin.id)),
    Number(twin.maxContextTokens !== model.maxContextTokens),
  ]);
}

function twinNotes(model: Model, twin: Model | undefined): string[] {
  if (!twin)
    return ['No model in the catalogue has this architecture, so its figures are estimates until you measure it.'];
  const notes = [
    `It has the architecture of ${twin.name}, so figures for that model apply. Serving unmerged LoRA adapters adds an overhead that was not measured.`,
  ];
  if (twin.maxContextTokens !== model.maxContextTokens) {
    notes.push(
      `Its context is ${formatNumber(model.maxContextTokens)} tokens, but requests are checked against the ${formatNumber(twin.maxContextTokens)} of ${twin.name}.`,
    );
  }
  return notes;
}

/** Sizes a model from the text of its Hugging Face `config.json`. */
export function readModelConfig(text: string): ModelConfigReading {
  const config = parseObject(text);
  const shape = shapeOf(fieldsOf(config));
  const quantisation = at(config, 'quantization_config', 'text_config.quantization_config');
  const precision = quantisation ? quantisedPrecision(quantisation) : 'bf16';
  const sized = modelSchema.safeParse({
    id: 'custom',
    name:
      textAt(config, '_name_or_path')?.split(/[/\\]/).findLast(Boolean)?.slice(0, MAX_LABEL_LENGTH) ??
      `Your ${formatNumber(shape.totalParamsB)}B model`,
    ...shape,
    nativePrecision: precision ?? undefined,
    nativeFormat: textAt(quantisation, 'quant_method') === 'mxfp4' ? 'mxfp4' : undefined,
    defaultPrecision: precision ?? 'bf16',
    source: 'config.json',
  });
  if (!sized.success)
    throw new InputError(
      `the sizes in this config do not make a model: check ${sized.error.issues[0]?.path.join('.')}`,
    );

  const twin = twinOf(sized.data);
  const notes = twinNotes(sized.data, twin);
  if (!quantisation)
    notes.push('The config names no quantisation, so it is priced in BF16 unless you choose otherwise.');
  if (!precision) {
    notes.push(
      'Its quantisation is not plain FP8, FP4 or INT4, so it is priced in BF16. Choose the nearest precision yourself.',
    );
  }
  if (config.vision_config) notes.push('Only the language model is sized: the vision encoder and images are left out.');
  return { model: sized.data, sameArchitectureAs: twin?.id ?? null, notes };
}
