import '../../base/zod-config';
import { z } from 'zod';
import { InputError } from '../../base/input-error';
import { plainFault } from '../../base/plain-fault';
import { at } from '../json';

const MAX_LAYERS = 1000;

/** A size. Configs write an absent one as null, 0 or -1. */
function size(max: number) {
  const error = `must be a whole number up to ${max}`;
  const typed = (value: unknown) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value);
  return z
    .preprocess(typed, z.int({ error }).min(-1, { error }).max(max, { error }).optional())
    .transform((value) => (value && value > 0 ? value : undefined))
    .optional();
}

const width = size(1e6);
const layers = size(MAX_LAYERS);
const flag = z.boolean({ error: 'must be true or false' }).optional();
const listError = { error: `must list up to ${MAX_LAYERS} layers` };
const listOf = <Item extends z.ZodType>(item: Item) => z.array(item, listError).max(MAX_LAYERS, listError);
const whole = z.int({ error: 'must be a whole number' }).min(0, { error: 'must not be negative' });
const numbers = listOf(whole).optional();
const names = listOf(z.string({ error: 'must be a name' })).optional();
const splitOn = (mark: string) => (value: unknown) => (typeof value === 'string' ? value.split(mark) : value);

/** The fields of a language model's `config.json` that bear on its size. */
const fieldsSchema = z.object({
  num_hidden_layers: layers,
  num_nextn_predict_layers: layers,
  hidden_size: width,
  vocab_size: size(1e7),
  max_position_embeddings: size(1e9),
  tie_word_embeddings: flag,
  rope_scaling: z
    .object({
      factor: z.number().nullish(),
      original_max_position_embeddings: size(1e9),
      rope_type: z.string().nullish(),
      type: z.string().nullish(),
    })
    .optional()
    .catch(undefined),
  hidden_size_per_layer_input: width,
  vocab_size_per_layer_input: size(1e7),
  ple_layer_ids: numbers,
  ple_embed_dim: width,
  ngram_vocab_size_base: size(1e10),
  engram_layer_ids: numbers,
  engram_num_embeddings: numbers,
  engram_head_dim: width,

  // Which layer is of which kind.
  layer_types: names,
  hybrid_override_pattern: z.preprocess(splitOn(''), names).optional(),
  hybrid_layer_pattern: numbers,
  kda_layers: numbers,
  full_attention_interval: layers,
  sliding_window_pattern: layers.catch(undefined),
  max_window_layers: layers,
  block_configs: listOf(
    z.object({
      attention: z.object({ n_heads_in_group: width.catch(undefined) }),
      ffn: z.object({ ffn_mult: z.number().min(0).max(1000).nullish() }),
    }),
  ).optional(),

  num_attention_heads: width,
  num_attention_heads_per_layer: numbers,
  num_key_value_heads: width,
  head_dim: width,
  attn_output_gate: flag,
  sliding_window: size(1e9),
  use_sliding_window: flag,
  attention_chunk_size: size(1e9),
  swa_num_attention_heads: width,
  swa_num_key_value_heads: width,
  num_global_key_value_heads: width,
  global_head_dim: width,
  attention_k_eq_v: flag,
  num_kv_shared_layers: layers,

  kv_lora_rank: width,
  q_lora_rank: width,
  qk_rope_head_dim: width,
  qk_nope_head_dim: width,
  v_head_dim: width,
  mla_use_nope: flag,
  compress_ratios: numbers,
  kv_source_layer_ids: numbers,
  o_lora_rank: width,
  o_groups: width,

  index_topk: width,
  index_head_dim: width,
  index_n_heads: width,
  index_kpool: width,
  indexer_budget: width,
  indexer_types: names,
  sparse_attention_freq: numbers,
  sparse_topk_blocks: width,
  sparse_block_size: width,

  linear_num_key_heads: width,
  linear_num_value_heads: width,
  linear_key_head_dim: width,
  linear_value_head_dim: width,
  kda_heads: width,
  kda_head_dim: width,
  kda_full_rank_gate: flag,
  mamba_num_heads: width,
  mamba_head_dim: width,
  ssm_state_size: width,
  n_groups: width,

  intermediate_size: width,
  dense_intermediate_size: width,
  use_double_wide_mlp: flag,
  num_experts: width,
  num_experts_per_tok: width,
  moe_intermediate_size: width,
  moe_latent_size: width,
  n_shared_experts: width,
  shared_intermediate_size: width,
  first_k_dense_replace: layers,
  moe_layer_freq: z.union([whole, listOf(whole)], listError).optional(),
  decoder_sparse_step: layers,
  mlp_only_layers: numbers,
  mlp_layer_types: names,
  moe_layers_enum: z.preprocess(splitOn(','), listOf(z.coerce.number(listError))).optional(),
});

export type Fields = z.infer<typeof fieldsSchema>;
export type SizeField = {
  [Name in keyof Fields]-?: Fields[Name] extends number | undefined ? Name : never;
}[keyof Fields];

/** What other families call the same thing. */
const OTHER_NAMES: Partial<Record<string, string[]>> = {
  max_position_embeddings: ['model_max_length', 'max_seq_len'],
  num_nextn_predict_layers: ['mtp_num_hidden_layers'],
  rope_scaling: ['rope_parameters'],
  layer_types: ['layers_block_type'],
  kda_layers: ['linear_attn_config.kda_layers'],
  kda_heads: ['linear_attn_config.num_heads'],
  kda_head_dim: ['linear_attn_config.head_dim'],
  kda_full_rank_gate: ['linear_attn_config.use_full_rank_gate'],
  num_key_value_heads: ['num_attention_groups'],
  head_dim: ['attention_head_dim'],
  attn_output_gate: ['attention_output_gate', 'mla_use_output_gate'],
  swa_num_attention_heads: ['attention_other_setting.num_attention_heads'],
  swa_num_key_value_heads: ['attention_other_setting.num_attention_groups'],
  index_head_dim: ['sparse_attention_config.sparse_index_dim', 'indexer_head_dim'],
  index_n_heads: ['sparse_attention_config.sparse_num_index_heads', 'indexer_n_heads'],
  index_kpool: ['indexer_compress_ratio'],
  sparse_attention_freq: ['sparse_attention_config.sparse_attention_freq'],
  sparse_topk_blocks: ['sparse_attention_config.sparse_topk_blocks'],
  sparse_block_size: ['sparse_attention_config.sparse_block_size'],
  mamba_num_heads: ['mamba_n_heads'],
  mamba_head_dim: ['mamba_d_head'],
  ssm_state_size: ['mamba_d_state'],
  n_groups: ['mamba_n_groups'],
  dense_intermediate_size: ['intermediate_size_mlp'],
  num_experts: ['n_routed_experts', 'num_local_experts', 'moe_num_experts'],
  num_experts_per_tok: ['num_experts_per_token', 'top_k_experts', 'moe_top_k', 'moe_k'],
  moe_intermediate_size: ['expert_intermediate_size'],
  moe_latent_size: ['routed_expert_hidden_size'],
  n_shared_experts: ['num_shared_experts', 'moe_num_shared_experts'],
  shared_intermediate_size: [
    'shared_expert_intermediate_size',
    'moe_shared_expert_intermediate_size',
    'share_expert_dim',
  ],
  first_k_dense_replace: ['num_dense_layers', 'moe_layer_start_index'],
  decoder_sparse_step: ['interleave_moe_layer_step', 'moe_layer_interval'],
};

const namesOf = (field: string): string[] => [field, ...(OTHER_NAMES[field] ?? [])];
const FIELD_NAMES = Object.keys(fieldsSchema.shape);
const KNOWN_KEYS = new Set(FIELD_NAMES.flatMap(namesOf));

export function fieldsOf(config: Record<string, unknown>, implied: Record<string, unknown>): Fields {
  const valueFor = (field: string) =>
    at(config, ...namesOf(field)) ?? (config[field] === null ? undefined : implied[field]);
  const parsed = fieldsSchema.safeParse(Object.fromEntries(FIELD_NAMES.map((field) => [field, valueFor(field)])), {
    error: plainFault,
  });
  if (parsed.success) return parsed.data;
  const [faultyField, ...within] = parsed.error.issues[0]?.path ?? [];
  const name = namesOf(String(faultyField)).find((other) => at(config, other) !== undefined);
  throw new InputError(`"${[name, ...within].join('.')}": ${parsed.error.issues[0]?.message}`);
}

/** A key that looks like a size or a layout, and that no reader here looks at. */
export function unreadSizeKey(config: Record<string, unknown>): string | undefined {
  return Object.keys(config).find((key) => {
    const value = config[key];
    const isSize = Array.isArray(value) || (Number.isInteger(value) && Number(value) > 1);
    const isAboutSize = /expert|mamba|ssm|conv|state|rank|layer|head|dim|size|window/.test(key);
    return isSize && isAboutSize && !KNOWN_KEYS.has(key) && !/rope|rotary|token/.test(key);
  });
}

/** Some checkpoints drop their draft layers and say so. Silence says nothing: Qwen3-Next's config omits those that it has. */
export const statesNoDraftLayers = (config: Record<string, unknown>): boolean =>
  at(config, ...namesOf('num_nextn_predict_layers')) === 0;

export function needed(fields: Fields, name: SizeField): number {
  const value = fields[name];
  if (value === undefined) throw new InputError(`the config lacks "${name}", which sizing needs`);
  return value;
}
