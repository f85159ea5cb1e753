// The blocks that mix tokens: each kind of attention, and its linear stand-ins.
import { indexerCache, sparseLatentCache } from '../../catalog/layer-groups';
import { type Block, matricesOf } from './block';
import { type Fields, needed } from './fields';

/** Gemma's last layers read the cache of earlier ones. */
export const sharesCache = (fields: Fields, layer: number): boolean =>
  layer >= (fields.num_hidden_layers ?? Infinity) - (fields.num_kv_shared_layers ?? 0);

const headDimOf = (fields: Fields): number =>
  fields.head_dim ?? Math.round(needed(fields, 'hidden_size') / needed(fields, 'num_attention_heads'));

function headsOf(fields: Fields, layer: number, isWindowed: boolean): { heads: number; kvHeads: number } {
  const heads =
    fields.num_attention_heads_per_layer?.[layer] ||
    (isWindowed && fields.swa_num_attention_heads) ||
    needed(fields, 'num_attention_heads');
  const perGroup = fields.block_configs?.[layer]?.attention.n_heads_in_group;
  const ofKind = isWindowed ? fields.swa_num_key_value_heads : fields.num_global_key_value_heads;
  return { heads, kvHeads: perGroup ? Math.ceil(heads / perGroup) : (ofKind ?? fields.num_key_value_heads ?? heads) };
}

export function groupedAttention(fields: Fields, layer: number, windowTokens: number | undefined): Block[] {
  const hidden = needed(fields, 'hidden_size');
  const { heads, kvHeads } = headsOf(fields, layer, windowTokens !== undefined);
  const keyDim = (windowTokens ? undefined : fields.global_head_dim) ?? headDimOf(fields);
  const valueDim = fields.v_head_dim ?? keyDim;
  const ownKvHeads = sharesCache(fields, layer) ? 0 : kvHeads;
  const matrices = matricesOf('attention', {
    'q_proj|qkv_proj': hidden * heads * keyDim * (fields.attn_output_gate ? 2 : 1),
    'k_proj|qkv_proj': hidden * ownKvHeads * keyDim,
    'v_proj|qkv_proj': fields.attention_k_eq_v && !windowTokens ? 0 : hidden * ownKvHeads * valueDim,
    o_proj: heads * valueDim * hidden,
  });
  if (!ownKvHeads) return [{ kind: 'attention', matrices }];
  const cache = { elements: kvHeads * (keyDim + valueDim), heads: kvHeads, headDim: keyDim, windowTokens };
  const readTokens = fields.sparse_attention_freq?.[layer]
    ? needed(fields, 'sparse_topk_blocks') * needed(fields, 'sparse_block_size')
    : fields.indexer_budget;
  if (!readTokens) return [{ kind: 'attention', matrices, cache }];

  const elements = needed(fields, 'index_head_dim');
  const indexHeads = needed(fields, 'index_n_heads');
  const indexer = matricesOf('attention', { index_q_proj: hidden * elements * (indexHeads + 1) });
  return [
    { kind: 'attention', matrices, cache: { ...cache, readTokens } },
    { kind: 'indexer', matrices: indexer, indexHeads, cache: { elements, tokensPerEntry: fields.index_kpool } },
  ];
}

/** It picks the tokens that sparse latent attention reads. `keyMatrices` is how many make its keys. */
function indexer(fields: Fields, keyMatrices: number, tokensPerEntry?: number): Block {
  const hidden = needed(fields, 'hidden_size');
  const dim = needed(fields, 'index_head_dim');
  const heads = fields.index_n_heads ?? 0;
  const params = (fields.q_lora_rank ?? hidden) * heads * dim + hidden * (keyMatrices * dim + heads);
  const cache = { ...indexerCache(dim), tokensPerEntry };
  return {
    kind: 'indexer',
    matrices: matricesOf('attention', { 'indexer.wq_b': params }),
    indexHeads: heads || undefined,
    cache,
  };
}

export function latentAttention(fields: Fields, layer: number): Block[] {
  const hidden = needed(fields, 'hidden_size');
  const heads = needed(fields, 'num_attention_heads');
  const rank = needed(fields, 'kv_lora_rank');
  const ropeDim = fields.mla_use_nope ? (fields.qk_rope_head_dim ?? 0) : needed(fields, 'qk_rope_head_dim');
  const nopeDim = needed(fields, 'qk_nope_head_dim');
  const valueDim = needed(fields, 'v_head_dim');
  const { q_lora_rank: queryRank = 0, index_topk: readTokens } = fields;
  const elements = rank + ropeDim;
  const attention: Block = {
    kind: 'latent',
    matrices: matricesOf('attention', {
      q_a_proj: hidden * queryRank,
      'q_b_proj|q_proj': (queryRank || hidden) * heads * (nopeDim + ropeDim),
      kv_a_proj_with_mqa: hidden * elements,
      kv_b_proj: rank * heads * (nopeDim + valueDim),
      g_proj: fields.attn_output_gate ? hidden * heads * valueDim : 0,
      o_proj: heads * valueDim * hidden,
    }),
    copiedParams: hidden * (queryRank + elements),
    cache: { ...(readTokens ? sparseLatentCache(elements, ropeDim, readTokens) : { elements }), headDim: valueDim },
  };
  const hasIndexer = readTokens && (fields.indexer_types?.[layer] ?? 'full') === 'full';
  return hasIndexer ? [attention, indexer(fields, 1, fields.index_kpool)] : [attention];
}

/** Layers that compress this little overlap their entries, and read only those that an indexer picks. */
const SPARSE_RATIO = 4;

/** DeepSeek V4: a short window, and one entry for every `ratio` tokens before it. */
export function compressedAttention(fields: Fields, layer: number): Block[] {
  const ratio = fields.compress_ratios?.[layer] ?? 0;
  const hidden = needed(fields, 'hidden_size');
  const heads = needed(fields, 'num_attention_heads');
  const elements = needed(fields, 'head_dim');
  const queryRank = needed(fields, 'q_lora_rank');
  const outputRank = needed(fields, 'o_lora_rank');
  // Always FP8, with position in 16 bits and eight bytes of scales.
  const entryBytes = elements + needed(fields, 'qk_rope_head_dim') + 8;
  const bytes = { bf16: entryBytes, fp8: entryBytes };
  const copiedParams = hidden * (queryRank + elements);
  const window: Block = {
    kind: 'attention',
    matrices: matricesOf('attention', {
      'wq_a|fused_wqa_wkv': copiedParams,
      wq_b: queryRank * heads * elements,
      wo_a: heads * elements * outputRank,
      wo_b: needed(fields, 'o_groups') * outputRank * hidden,
    }),
    copiedParams,
    cache: { elements, heads: 1, headDim: elements, windowTokens: needed(fields, 'sliding_window'), bytes },
  };
  // In V4.1 a few layers keep the entries that all later ones read, and an indexer always picks among them.
  const sources = fields.kv_source_layer_ids;
  if (sources ? !sources.includes(layer) || ratio === 0 : ratio <= 1) return [window];
  const isSparse = ratio === SPARSE_RATIO || sources !== undefined;
  const readTokens = isSparse ? ratio * needed(fields, 'index_topk') : undefined;
  const compressor: Block = {
    kind: 'latent',
    matrices: matricesOf('attention', { 'compressor.wkv': (isSparse ? 4 : 2) * hidden * elements }),
    cache: { elements, headDim: elements, tokensPerEntry: ratio, readTokens, bytes },
  };
  return isSparse ? [window, compressor, indexer(fields, 4, ratio)] : [window, compressor];
}

/** Qwen's gated delta rule. */
export function deltaAttention(fields: Fields): Block {
  const hidden = needed(fields, 'hidden_size');
  const keyDim = needed(fields, 'linear_key_head_dim');
  const keys = needed(fields, 'linear_num_key_heads') * keyDim;
  const valueHeads = needed(fields, 'linear_num_value_heads');
  const values = valueHeads * needed(fields, 'linear_value_head_dim');
  const matrices = matricesOf('linear', {
    'in_proj_qkv|in_proj_qkvz': hidden * (2 * keys + values),
    'in_proj_z|in_proj_qkvz': hidden * values,
    'in_proj_a|in_proj_ba': hidden * 2 * valueHeads,
    out_proj: values * hidden,
  });
  return { kind: 'linear', matrices, stateElements: values * keyDim };
}

export function kimiDeltaAttention(fields: Fields): Block {
  const hidden = needed(fields, 'hidden_size');
  const heads = needed(fields, 'kda_heads');
  const dim = needed(fields, 'kda_head_dim');
  const fullRank = hidden * heads * dim;
  const lowRank = dim * (hidden + heads * dim);
  const matrices = matricesOf('linear', {
    q_proj: fullRank,
    k_proj: fullRank,
    v_proj: fullRank,
    o_proj: fullRank,
    g_proj: fields.kda_full_rank_gate ? fullRank : lowRank,
    f_b_proj: lowRank,
    b_proj: hidden * heads,
  });
  return { kind: 'linear', matrices, stateElements: heads * dim * dim };
}

export function mamba2(fields: Fields): Block {
  const hidden = needed(fields, 'hidden_size');
  const heads = needed(fields, 'mamba_num_heads');
  const inner = heads * needed(fields, 'mamba_head_dim');
  const state = needed(fields, 'ssm_state_size');
  const matrices = matricesOf('linear', {
    in_proj: hidden * (2 * inner + 2 * needed(fields, 'n_groups') * state + heads),
    out_proj: inner * hidden,
  });
  return { kind: 'linear', matrices, stateElements: inner * state };
}
