import { InputError } from '../../base/input-error';
import { toDigits } from '../../base/statistics';
import type { Model } from '../../catalog/schema';
import type { Fields, SizeField } from './fields';

/** A model less its names and its precision. */
export type Shape = Omit<Model, 'id' | 'name' | 'source' | 'defaultPrecision'>;

function needed(fields: Fields, name: SizeField): number {
  const value = fields[name];
  if (value === undefined) throw new InputError(`the config lacks "${name}", which sizing needs`);
  return value;
}

const LAYER_TYPES = ['full_attention', 'sliding_attention', 'chunked_attention', 'linear_attention'];

function layerCounts(fields: Fields, layers: number, window: number | undefined): { windowed: number; linear: number } {
  const types = fields.layer_types;
  if (types) {
    const strange = types.find((type) => !LAYER_TYPES.includes(type));
    if (strange) throw new InputError(`we cannot size layers of type ${JSON.stringify(strange.slice(0, 60))}`);
    if (types.length !== layers)
      throw new InputError(`"layer_types" lists ${types.length} layers, and "num_hidden_layers" says ${layers}`);
    const linear = types.filter((type) => type === 'linear_attention').length;
    const full = types.filter((type) => type === 'full_attention').length;
    return { windowed: window ? layers - full - linear : 0, linear };
  }
  const allButEvery = (nth: number) => layers - Math.floor(layers / nth);
  if (fields.full_attention_interval) return { windowed: 0, linear: allButEvery(fields.full_attention_interval) };
  if (!window) return { windowed: 0, linear: 0 };
  if (fields.sliding_window_pattern) return { windowed: allButEvery(fields.sliding_window_pattern), linear: 0 };
  return { windowed: Math.max(0, layers - (fields.max_window_layers ?? 0)), linear: 0 };
}

function groupedAttention(fields: Fields, hidden: number, heads: number) {
  const kvHeads = fields.num_key_value_heads ?? heads;
  const headDim = fields.head_dim ?? Math.round(hidden / heads);
  const queries = heads * headDim * (fields.attn_output_gate ? 2 : 1);
  const kvElementsPerTokenPerLayer = 2 * kvHeads * headDim;
  const params = hidden * (queries + kvElementsPerTokenPerLayer + heads * headDim);
  return { params, shape: { kvHeads, headDim, kvElementsPerTokenPerLayer } };
}

function latentAttention(fields: Fields, hidden: number, heads: number) {
  const kvLoraRank = needed(fields, 'kv_lora_rank');
  const qkRopeHeadDim = needed(fields, 'qk_rope_head_dim');
  const qkNopeHeadDim = needed(fields, 'qk_nope_head_dim');
  const vHeadDim = needed(fields, 'v_head_dim');
  const {
    q_lora_rank: qLoraRank,
    index_topk: indexTopK,
    index_head_dim: indexHeadDim,
    index_n_heads: indexHeads = 0,
  } = fields;
  const queries = heads * (qkNopeHeadDim + qkRopeHeadDim);
  const kvElementsPerTokenPerLayer = kvLoraRank + qkRopeHeadDim;
  const params =
    (qLoraRank ? qLoraRank * (hidden + queries) : hidden * queries) +
    hidden * kvElementsPerTokenPerLayer +
    kvLoraRank * heads * (qkNopeHeadDim + vHeadDim) +
    heads * vHeadDim * hidden +
    (indexHeadDim ? (qLoraRank ?? hidden) * indexHeads * indexHeadDim + hidden * (indexHeadDim + indexHeads) : 0);
  const latent = { kvLoraRank, qLoraRank, qkRopeHeadDim, qkNopeHeadDim, vHeadDim, indexTopK, indexHeadDim };
  return { params, shape: { kvHeads: heads, kvElementsPerTokenPerLayer, ...latent } };
}

/** One gated delta-rule layer. */
function linearAttention(fields: Fields, hidden: number): { params: number; stateElements: number } {
  const keyDim = needed(fields, 'linear_key_head_dim');
  const keys = needed(fields, 'linear_num_key_heads') * keyDim;
  const valueHeads = needed(fields, 'linear_num_value_heads');
  const values = valueHeads * needed(fields, 'linear_value_head_dim');
  return { params: hidden * (2 * keys + 3 * values + 2 * valueHeads), stateElements: values * keyDim };
}

function feedForward(fields: Fields, layers: number, hidden: number) {
  const gated = (size: number) => 3 * hidden * size;
  const experts = fields.n_routed_experts ?? fields.num_local_experts ?? fields.num_experts;
  const step = fields.interleave_moe_layer_step ?? fields.decoder_sparse_step ?? 1;
  const hasExperts = (layer: number) =>
    layer >= (fields.first_k_dense_replace ?? 0) &&
    (layer + 1) % step === 0 &&
    !fields.mlp_only_layers?.includes(layer);
  const expertLayers = experts ? Array.from({ length: layers }, (_, layer) => layer).filter(hasExperts).length : 0;
  const denseLayers = layers - expertLayers;
  const denseIntermediateSize = denseLayers
    ? (fields.intermediate_size_mlp ?? needed(fields, 'intermediate_size'))
    : undefined;
  const dense = denseLayers * gated(denseIntermediateSize ?? 0);
  if (!experts || !expertLayers) return { total: dense, active: dense, shape: { denseLayers, denseIntermediateSize } };

  const expertsPerToken = needed(fields, 'num_experts_per_tok');
  if (expertsPerToken > experts) throw new InputError(`"num_experts_per_tok" is more than the ${experts} experts`);
  const expertIntermediateSize = fields.moe_intermediate_size ?? needed(fields, 'intermediate_size');
  const shared = fields.shared_expert_intermediate_size ?? (fields.n_shared_experts ?? 0) * expertIntermediateSize;
  const paramsWith = (routed: number) =>
    dense + expertLayers * (gated(shared + routed * expertIntermediateSize) + hidden * experts);
  return {
    total: paramsWith(experts),
    active: paramsWith(expertsPerToken),
    shape: {
      denseLayers,
      denseIntermediateSize,
      experts,
      expertsPerToken,
      expertIntermediateSize,
      sharedExpertIntermediateSize: shared || undefined,
    },
  };
}

/** YaRN stretches the context by its factor, and not every config states the result. */
function contextTokens(fields: Fields): number {
  const stated = needed(fields, 'max_position_embeddings');
  const rope = fields.rope_scaling;
  if ((rope?.rope_type ?? rope?.type) !== 'yarn') return stated;
  return Math.max(stated, Math.round((rope?.factor ?? 1) * (rope?.original_max_position_embeddings ?? 0)));
}

function attentionKindOf(fields: Fields, windowed: number, linear: number): Model['attentionKind'] {
  if (fields.kv_lora_rank) return fields.index_topk ? 'MLA+sparse-index' : 'MLA';
  if (linear) return 'hybrid-linear';
  if (!windowed) return 'GQA';
  return fields.attention_chunk_size ? 'GQA+chunked' : 'GQA+sliding-window';
}

/** Counts the language model's parameters from its shape. Norms and biases, under 0.1% of them, are left out. */
export function shapeOf(fields: Fields): Shape {
  const layers = needed(fields, 'num_hidden_layers');
  const hiddenSize = needed(fields, 'hidden_size');
  const attentionHeads = needed(fields, 'num_attention_heads');
  const vocabSize = needed(fields, 'vocab_size');
  const maxContextTokens = contextTokens(fields);
  const stated =
    fields.attention_chunk_size ?? (fields.use_sliding_window === false ? undefined : fields.sliding_window);
  const window = stated && stated < maxContextTokens ? stated : undefined;
  const { windowed, linear } = layerCounts(fields, layers, window);

  const attention = (fields.kv_lora_rank ? latentAttention : groupedAttention)(fields, hiddenSize, attentionHeads);
  const linearLayer = linear ? linearAttention(fields, hiddenSize) : undefined;
  const { total, active, shape } = feedForward(fields, layers, hiddenSize);
  const embeddings = vocabSize * hiddenSize * (fields.tie_word_embeddings ? 1 : 2);
  const common = embeddings + (layers - linear) * attention.params + linear * (linearLayer?.params ?? 0);
  const billions = (params: number) => toDigits((common + params) / 1e9, 5);
  return {
    totalParamsB: billions(total),
    activeParamsB: billions(active),
    layers,
    hiddenSize,
    attentionHeads,
    attentionKind: attentionKindOf(fields, windowed, linear),
    fullAttentionLayers: layers - windowed - linear,
    windowedLayers: windowed,
    linearLayers: linear,
    windowTokens: windowed ? window : undefined,
    linearStateElementsPerRequest: linearLayer && linear * linearLayer.stateElements,
    ...attention.shape,
    ...shape,
    vocabSize,
    maxContextTokens,
  };
}
