import { InputError } from '../../base/input-error';
import { quoted } from '../text';
import type { Architecture } from './architectures';
import type { Block } from './block';
import { denseBlock, denseWidthOf, expertBlock, hasExperts } from './feed-forward';
import { type Fields, needed } from './fields';
import {
  compressedAttention,
  deltaAttention,
  groupedAttention,
  kimiDeltaAttention,
  latentAttention,
  mamba2,
} from './mixers';

type LayerType = 'full' | 'windowed' | 'linear' | 'dense' | 'experts' | 'none';

const LAYER_TYPES = new Map<string, LayerType>([
  ['full_attention', 'full'],
  ['attention', 'full'],
  ['deepseek_sparse_attention', 'full'],
  ['*', 'full'],
  ['sliding_attention', 'windowed'],
  ['chunked_attention', 'windowed'],
  ['linear_attention', 'linear'],
  ['mamba', 'linear'],
  ['M', 'linear'],
  ['mlp', 'dense'],
  ['-', 'dense'],
  ['moe', 'experts'],
  ['E', 'experts'],
]);

const LISTS_BY_LAYER = [
  'layer_types',
  'hybrid_override_pattern',
  'hybrid_layer_pattern',
  'block_configs',
  'compress_ratios',
  'indexer_types',
  'sparse_attention_freq',
  'mlp_layer_types',
  'moe_layer_freq',
] as const;

const listedTypesOf = (fields: Fields) => fields.hybrid_override_pattern ?? fields.layer_types;

/** A list may run on into the layers that draft further tokens, which are not sized. */
function layerCountOf(fields: Fields): number {
  const count = fields.num_hidden_layers ?? (listedTypesOf(fields)?.length || needed(fields, 'num_hidden_layers'));
  for (const name of LISTS_BY_LAYER) {
    const list = fields[name];
    if (Array.isArray(list) && (list.length < count || list.length > count + (fields.num_nextn_predict_layers ?? 1)))
      throw new InputError(`"${name}" lists ${list.length} layers, and "num_hidden_layers" says ${count}`);
  }
  return count;
}

function typeOf(fields: Fields, layer: number): LayerType {
  const listed = listedTypesOf(fields)?.[layer];
  if (listed !== undefined) {
    const type = LAYER_TYPES.get(listed);
    if (!type) throw new InputError(`we cannot size layers of type ${quoted(listed)}`);
    return type;
  }
  const fullEvery = (nth: number, otherwise: LayerType) => ((layer + 1) % nth === 0 ? 'full' : otherwise);
  if (fields.block_configs) return fields.block_configs[layer]?.attention.n_heads_in_group ? 'full' : 'none';
  if (fields.kda_layers) return fields.kda_layers.includes(layer + 1) ? 'linear' : 'full';
  if (fields.hybrid_layer_pattern) return fields.hybrid_layer_pattern[layer] ? 'windowed' : 'full';
  if (fields.full_attention_interval) return fullEvery(fields.full_attention_interval, 'linear');
  if (fields.sliding_window_pattern) return fullEvery(fields.sliding_window_pattern, 'windowed');
  return layer < (fields.max_window_layers ?? 0) ? 'full' : 'windowed';
}

/** YaRN stretches the context by its factor, and not every config states the result. */
export function contextTokensOf(fields: Fields): number {
  const stated = needed(fields, 'max_position_embeddings');
  const rope = fields.rope_scaling;
  if ((rope?.rope_type ?? rope?.type) !== 'yarn') return stated;
  return Math.max(stated, Math.round((rope?.factor ?? 1) * (rope?.original_max_position_embeddings ?? 0)));
}

function windowOf(fields: Fields): number | undefined {
  const stated =
    fields.attention_chunk_size ?? (fields.use_sliding_window === false ? undefined : fields.sliding_window);
  return stated && stated < contextTokensOf(fields) ? stated : undefined;
}

function mixersOf(fields: Fields, layer: number, type: LayerType): Block[] {
  if (type === 'none') return [];
  if (type === 'linear')
    return [(fields.kda_heads ? kimiDeltaAttention : fields.ssm_state_size ? mamba2 : deltaAttention)(fields)];
  if (fields.kv_lora_rank) return latentAttention(fields, layer);
  return groupedAttention(fields, layer, type === 'windowed' ? windowOf(fields) : undefined);
}

/** The blocks of each layer, in order. */
export function layersOf(fields: Fields, architecture: Architecture): Block[][] {
  const length = layerCountOf(fields);
  const { compress_ratios: ratios, o_lora_rank: isCompressed } = fields;
  if (isCompressed && !ratios) throw new InputError('the config lacks "compress_ratios", which sizing needs');
  const types = Array.from({ length }, (_, layer) => (ratios ? 'full' : typeOf(fields, layer)));
  // Where feed-forward blocks are listed as layers, every layer is a single block.
  const isOneBlockEach = types.includes('dense') || types.includes('experts');
  return types.map((type, layer) => {
    if (type === 'dense') return [denseBlock(fields, layer, architecture)];
    if (type === 'experts') return [expertBlock(fields, layer, architecture)];
    const mixers = ratios ? compressedAttention(fields, layer) : mixersOf(fields, layer, type);
    if (isOneBlockEach) return mixers;
    if (hasExperts(fields, layer)) return [...mixers, expertBlock(fields, layer, architecture)];
    return denseWidthOf(fields, layer) ? [...mixers, denseBlock(fields, layer, architecture)] : mixers;
  });
}
