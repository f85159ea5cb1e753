import '../../base/zod-config';
import { z } from 'zod';

const MAX_LAYERS = 1000;

/** A size. Configs write an absent one as null, 0 or -1. */
function size(max: number) {
  const error = `must be a whole number up to ${max}`;
  const typed = (value: unknown) => (typeof value === 'string' && /^\d+$/.test(value) ? Number(value) : value);
  return z
    .preprocess(typed, z.int({ error }).min(-1, { error }).max(max, { error }).nullish())
    .transform((value) => (value && value > 0 ? value : undefined))
    .optional();
}

const width = size(1e6);
const layers = size(MAX_LAYERS);
const flag = z.boolean({ error: 'must be true or false' }).nullish();

/** The fields of a language model's `config.json` that bear on its size. */
export const fieldsSchema = z.object({
  num_hidden_layers: layers,
  hidden_size: width,
  intermediate_size: width,
  intermediate_size_mlp: width,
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
    .nullish()
    .catch(null),

  num_attention_heads: width,
  num_key_value_heads: width,
  head_dim: width,
  attn_output_gate: flag,
  layer_types: z.array(z.string()).max(MAX_LAYERS).nullish(),
  sliding_window: size(1e9),
  use_sliding_window: flag,
  max_window_layers: layers,
  sliding_window_pattern: layers,
  attention_chunk_size: size(1e9),

  kv_lora_rank: width,
  q_lora_rank: width,
  qk_rope_head_dim: width,
  qk_nope_head_dim: width,
  v_head_dim: width,
  index_topk: width,
  index_head_dim: width,
  index_n_heads: width,

  full_attention_interval: layers,
  linear_num_key_heads: width,
  linear_num_value_heads: width,
  linear_key_head_dim: width,
  linear_value_head_dim: width,

  num_experts: width,
  num_local_experts: width,
  n_routed_experts: width,
  num_experts_per_tok: width,
  moe_intermediate_size: width,
  n_shared_experts: width,
  shared_expert_intermediate_size: width,
  first_k_dense_replace: layers,
  decoder_sparse_step: layers,
  interleave_moe_layer_step: layers,
  mlp_only_layers: z.array(z.int()).max(MAX_LAYERS).nullish(),
});

export type Fields = z.infer<typeof fieldsSchema>;
export type SizeField = {
  [Name in keyof Fields]-?: Fields[Name] extends number | undefined ? Name : never;
}[keyof Fields];

const GEMMA: Fields = { tie_word_embeddings: true, head_dim: 256 };
const GATED_LINEAR: Fields = { attn_output_gate: true, full_attention_interval: 4 };
const QWEN: Fields = { use_sliding_window: false };

/**
 * The architectures that we can size, by `model_type` less any `_text`, with what each implies where a config is silent.
 * All have gated feed-forward layers. An unlisted one may hide its size in fields that we do not read, so it is refused.
 */
export const ARCHITECTURES = new Map<string, Fields>([
  ...[
    'llama',
    'mistral',
    'ministral',
    'ministral3',
    'mixtral',
    'phi3',
    'granite',
    'olmo2',
    'olmo3',
    'seed_oss',
    'gpt_oss',
    'minimax_m2',
    'deepseek_v2',
    'deepseek_v3',
    'deepseek_v32',
    'kimi_k2',
    'glm4',
    'glm4_moe',
    'glm4_moe_lite',
    'glm_moe_dsa',
  ].map((type): [string, Fields] => [type, {}]),
  ...['qwen2', 'qwen2_moe', 'qwen2_vl', 'qwen2_5_vl', 'qwen3', 'qwen3_moe', 'qwen3_vl', 'qwen3_vl_moe'].map(
    (type): [string, Fields] => [type, QWEN],
  ),
  ...['qwen3_next', 'qwen3_5', 'qwen3_5_moe'].map((type): [string, Fields] => [type, GATED_LINEAR]),
  ['llama4', { n_shared_experts: 1, sliding_window_pattern: 4 }],
  ['gemma', GEMMA],
  ['gemma2', { ...GEMMA, sliding_window_pattern: 2 }],
  [
    'gemma3',
    {
      ...GEMMA,
      sliding_window_pattern: 6,
      sliding_window: 4096,
      num_attention_heads: 8,
      num_key_value_heads: 4,
      vocab_size: 262_208,
      max_position_embeddings: 131_072,
    },
  ],
]);
