import { isRecord, minBy } from '../../base/collections';
import { toDigits } from '../../base/statistics';
import type { Precision } from '../../catalog/precision';
import type { StoredBytes } from '../../catalog/schema';
import { STORED_BYTES } from '../../performance/footprint';
import { at, listAt, numberAt, textAt } from '../json';
import { type Architecture, MODULE_NAMES } from './architectures';
import type { Block, Matrix } from './block';
import { moduleLookup } from './module-pattern';

interface Format {
  /** Null for a format that is none of our precisions, such as INT8. */
  precision: Precision | null;
  /** For one weight, with its share of the scales. */
  bytes: number;
  /** The columns that share a scale, where tensor parallelism could cut through them. */
  blockSize?: number;
}

type Rule = [pattern: string, format: Format];

const plain = (precision: Precision): Format => ({ precision, bytes: STORED_BYTES[precision] });
const BF16 = plain('bf16');
const FP8 = plain('fp8');
const SKIP_LISTS = [
  'modules_to_not_convert',
  'ignore',
  'ignored_layers',
  'exclude_modules',
  'exclude',
  'llm_int8_skip_modules',
];
/** What a group of weights shares: an 8-bit scale, a 16-bit one with or without a zero point, or MLX's scale and offset. */
const SCALE_BITS = { float: 8, int: 20, symmetric: 16, mlx: 32 };

function formatOf(bits: number | null, kind: keyof typeof SCALE_BITS, groupSize: number | null): Format | null {
  if (!bits || bits < 1 || bits > 16) return null;
  if (bits === 16) return BF16;
  if (kind === 'float' && bits === 8) return FP8;
  const group = groupSize ?? (kind === 'float' ? 16 : 128);
  const bytes = (bits + (group >= 8 ? SCALE_BITS[kind] / group : 0)) / 8;
  const blockSize = kind !== 'float' && groupSize && groupSize > 1 ? groupSize : undefined;
  return { precision: bits !== 4 ? null : kind === 'float' ? 'fp4' : 'int4', bytes, blockSize };
}

/** From any of the ways in which tools describe a format. */
function describedFormat(spec: unknown, isMlx: boolean): Format | null {
  const name = ['quant_algo', 'quant_method', 'mode', 'weight.dtype']
    .map((key) => textAt(spec, key))
    .join(' ')
    .toLowerCase();
  const groupSize = numberAt(spec, 'group_size', 'q_group_size', 'weights.group_size', 'weight.group_size');
  if (/fp4/.test(name)) return formatOf(4, 'float', groupSize);
  if (/w4a|int4/.test(name) || at(spec, 'load_in_4bit') === true) return formatOf(4, 'int', groupSize);
  if (/fp8/.test(name)) return FP8;
  if (/int8/.test(name) || at(spec, 'load_in_8bit') === true) return formatOf(8, 'int', groupSize);
  const whole = at(spec, 'weights.symmetric') === true ? 'symmetric' : 'int';
  const kind = textAt(spec, 'weights.type') === 'float' ? 'float' : isMlx ? 'mlx' : whole;
  return formatOf(numberAt(spec, 'bits', 'w_bit', 'weights.num_bits'), kind, groupSize);
}

const entriesAt = (root: unknown, path: string): [string, unknown][] => {
  const value = at(root, path);
  return isRecord(value) ? Object.entries(value) : [];
};
const namesAt = (root: unknown, path: string): string[] =>
  (listAt(root, path) ?? []).filter((name) => typeof name === 'string');

/** The formats of modules that the settings name, first rule first, and that of all others. */
function rulesOf(settings: Record<string, unknown>, isMlx: boolean): { rules: Rule[]; rest: Format | null } {
  const rule = (pattern: string, spec: unknown): Rule[] => {
    const format = spec === false ? BF16 : describedFormat(spec, isMlx);
    return format ? [[pattern, format]] : [];
  };
  const groups = entriesAt(settings, 'config_groups').map(([, group]) => ({
    group,
    targets: namesAt(group, 'targets'),
  }));
  const general = groups.find(({ targets }) => targets.length === 0 || targets.includes('Linear'))?.group;
  const listed = [
    ...entriesAt(settings, 'quantized_layers').flatMap(([name, spec]) => rule(name, spec)),
    ...groups.flatMap(({ group, targets }) => targets.flatMap((name) => rule(name, group))),
  ];
  // What a second pass over an FP8 checkpoint skips stays in FP8.
  const untouched = listed.length > 0 && textAt(settings, 'quant_method') === 'fp8' ? FP8 : BF16;
  const dynamic = entriesAt(settings, 'dynamic').flatMap(([key, changes]) =>
    rule(
      `re:${key.replace(/^[+-]:/, '')}`,
      !key.startsWith('-:') && { ...settings, ...(isRecord(changes) && changes) },
    ),
  );
  const byModule = isMlx
    ? Object.entries(settings)
    : [...entriesAt(settings, 'layer_quant_config'), ...entriesAt(settings, 'extra_config')];
  const rules = [
    ...SKIP_LISTS.flatMap((list) => namesAt(settings, list)).map((name): Rule => [name, untouched]),
    ...dynamic,
    ...byModule.flatMap(([name, spec]) => rule(name.replace('switch_mlp', 'experts'), spec)),
    ...listed,
  ];
  if (!general && listed.length > 0) return { rules, rest: untouched };
  return { rules, rest: describedFormat(general ?? settings.global_quant_config ?? settings, isMlx) };
}

/** FP8 has a scale for each block, or else for each matrix or row, which any split keeps whole. */
function fp8BlockSizeOf(settings: Record<string, unknown>): number | undefined {
  const [, group] = entriesAt(settings, 'config_groups')[0] ?? [];
  const size = numberAt(settings, 'weight_block_size.1') ?? numberAt(group, 'weights.block_structure.1');
  return size && size > 1 ? size : undefined;
}

function pathsOf({ module, name }: Matrix, layer: number, architecture: Architecture): string[] {
  const modules = (architecture.names?.[module] ?? MODULE_NAMES[module]).split('|');
  const parents = module === 'experts' ? modules.flatMap((parent) => [parent, `${parent}.0`]) : modules;
  return parents.flatMap((parent) => name?.split('|').map((leaf) => `layers.${layer}.${parent}.${leaf}`) ?? []);
}

export interface Quantisation {
  /** Its precision is that of most of the quantised weights, or BF16 if that is none of ours. */
  stored: StoredBytes;
  /** `other` is sized as stored, but is none of our precisions. `unknown` could not be sized. */
  kind: 'plain' | 'mixed' | 'other' | 'unknown';
  /** The columns that share a scale in that precision, if it has such blocks. */
  blockSize?: number;
  isMlx: boolean;
  isMxfp4: boolean;
}

/** How a checkpoint stores its weights, matrix by matrix. Null if its config names no quantisation. */
export function quantisationOf(
  config: Record<string, unknown>,
  architecture: Architecture,
  layers: Block[][],
): Quantisation | null {
  const isMlx = at(config, 'quantization.bits') !== undefined;
  const settings = isMlx
    ? config.quantization
    : at(config, 'quantization_config', 'text_config.quantization_config', 'compression_config');
  if (!isRecord(settings)) return null;
  const { rules, rest } = rulesOf(settings, isMlx);
  const formatAt = moduleLookup(rules);
  const hasFp4Experts = textAt(config, 'expert_dtype', 'quantization_config.expert_dtype') === 'fp4' && rest === FP8;
  const restOfExperts = hasFp4Experts ? formatOf(4, 'float', 32) : rest;

  const weights = layers.flatMap((blocks, layer) =>
    blocks
      .flatMap((block) => block.matrices)
      .map((matrix) => {
        const isRouted = matrix.module === 'experts';
        const format = matrix.name
          ? (formatAt(pathsOf(matrix, layer, architecture)) ?? (isRouted ? restOfExperts : rest))
          : null;
        return { params: matrix.params, isRouted, ...(format ?? BF16) };
      }),
  );
  const paramsByPrecision = new Map<Precision | null, number>();
  for (const { precision, params } of weights) {
    if (precision !== 'bf16' && params > 0)
      paramsByPrecision.set(precision, (paramsByPrecision.get(precision) ?? 0) + params);
  }
  const [precision] = minBy([...paramsByPrecision], ([, params]) => [-params]) ?? [];
  const meanBytes = (isRouted: boolean) => {
    let [bytes, params] = [0, 0];
    for (const weight of weights.filter((other) => other.isRouted === isRouted)) {
      bytes += weight.params * weight.bytes;
      params += weight.params;
    }
    return params ? toDigits(bytes / params, 4) : BF16.bytes;
  };
  const hasTables = layers.flat().some(({ tableParams }) => tableParams);
  return {
    stored: {
      precision: precision ?? 'bf16',
      experts: meanBytes(true),
      otherLayers: meanBytes(false),
      embeddings: ((isMlx && rest) || BF16).bytes,
      tables: architecture.hasFp8Tables && hasTables && rest === FP8 ? FP8.bytes : undefined,
    },
    blockSize:
      precision === 'fp8' ? fp8BlockSizeOf(settings) : weights.find((each) => each.precision === precision)?.blockSize,
    kind:
      precision === undefined
        ? 'unknown'
        : precision === null
          ? 'other'
          : paramsByPrecision.size > 1
            ? 'mixed'
            : 'plain',
    isMlx,
    isMxfp4: hasFp4Experts || /mxfp4/.test(`${textAt(settings, 'quant_method')} ${textAt(settings, 'format')}`),
  };
}
