import type { Fields } from './fields';

/** Where a checkpoint keeps each kind of block, below `layers.N`. Quantisation settings refer to these names. */
export const MODULE_NAMES = {
  attention: 'self_attn',
  linear: 'linear_attn',
  dense: 'mlp',
  experts: 'mlp.experts',
  shared: 'mlp.shared_experts|mlp.shared_expert',
};

/** What a family implies where its config is silent. */
export interface Architecture {
  implied?: Fields;
  names?: Partial<typeof MODULE_NAMES>;
  /** Its feed-forward blocks have two matrices, not three. */
  isUngated?: boolean;
  /** The dense block runs beside the experts, not in their place. */
  hasDenseBesideExperts?: boolean;
  /** An FP8 checkpoint has the layers' own tables in FP8 too. */
  hasFp8Tables?: boolean;
}

const expertsIn = (...blocks: string[]) => ({
  experts: blocks.map((block) => `${block}.experts`).join('|'),
  shared: blocks.map((block) => `${block}.shared_experts|${block}.shared_expert`).join('|'),
});

/** Its experts may go by any of the usual names. */
export const UNKNOWN_FAMILY: Architecture = { names: expertsIn('mlp', 'block_sparse_moe', 'ffn', 'feed_forward') };

const TIED: Fields = { tie_word_embeddings: true };
const GEMMA: Fields = { ...TIED, head_dim: 256 };
const GEMMA_3: Fields = {
  ...GEMMA,
  sliding_window_pattern: 6,
  sliding_window: 4096,
  num_attention_heads: 8,
  num_key_value_heads: 4,
  vocab_size: 262_208,
  max_position_embeddings: 131_072,
};
const GATED_LINEAR: Fields = { attn_output_gate: true, full_attention_interval: 4 };

/** By `model_type`, less any `_text`. */
const FAMILIES: [types: string, architecture: Architecture][] = [
  ['llama mistral ministral ministral3 mistral4 phi3 granite olmo2 olmo3 olmoe seed_oss gpt_oss laguna', {}],
  ['deepseek_v2 deepseek_v3 deepseek_v32 kimi_k2 glm4 glm4_moe glm4v_moe glm4_moe_lite glm_moe_dsa glm5_next', {}],
  ['mimo_v2_flash mimo_v2 nemotron-nas ernie4_5 ernie4_5_moe', {}],
  ['mixtral phimoe minimax_m2 minimax_m3 minimax_m3_vl', { names: expertsIn('block_sparse_moe') }],
  ['step3p5 step3p7', { names: { experts: 'moe', shared: 'share_expert' } }],
  ['starcoder2 apertus arcee nemotron phi', { isUngated: true }],
  ['cohere', { implied: TIED }],
  ['cohere2', { implied: { ...TIED, sliding_window_pattern: 4 } }],
  [
    'qwen2 qwen2_moe qwen2_vl qwen2_5_vl qwen3 qwen3_moe qwen3_vl qwen3_vl_moe',
    { implied: { use_sliding_window: false } },
  ],
  ['qwen3_next qwen3_5 qwen3_5_moe', { implied: GATED_LINEAR }],
  ['qwen4_exp', { implied: GATED_LINEAR, hasFp8Tables: true }],
  ['muse_glimmer', { implied: { attn_output_gate: true } }],
  [
    'llama4',
    {
      implied: { n_shared_experts: 1, sliding_window_pattern: 4 },
      names: { dense: 'feed_forward', ...expertsIn('feed_forward') },
    },
  ],
  ['gemma', { implied: GEMMA }],
  ['gemma2', { implied: { ...GEMMA, sliding_window_pattern: 2 } }],
  ['gemma3', { implied: GEMMA_3 }],
  [
    'gemma4 gemma4_unified',
    {
      implied: { ...GEMMA, sliding_window_pattern: 6, global_head_dim: 512 },
      names: { experts: 'experts|moe', shared: 'mlp' },
      hasDenseBesideExperts: true,
    },
  ],
  [
    'deepseek_v4 deepseek_v41 deepseek_ref',
    { names: { attention: 'attn|self_attn', ...expertsIn('ffn') }, hasFp8Tables: true },
  ],
  ['kimi_linear', { names: { linear: 'self_attn', ...expertsIn('block_sparse_moe') } }],
  [
    'nemotron_h',
    { isUngated: true, names: { attention: 'mixer', linear: 'mixer', dense: 'mixer', ...expertsIn('mixer') } },
  ],
  [
    'granitemoe granitemoehybrid',
    { names: { linear: 'mamba', dense: 'shared_mlp', experts: 'block_sparse_moe', shared: 'shared_mlp' } },
  ],
];

export const ARCHITECTURES = new Map(
  FAMILIES.flatMap(([types, architecture]) => types.split(' ').map((type) => [type, architecture] as const)),
);
