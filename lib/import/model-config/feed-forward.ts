import { InputError } from '../../base/input-error';
import type { Architecture } from './architectures';
import { type Block, type Matrix, matricesOf } from './block';
import { type Fields, needed } from './fields';
import { sharesCache } from './mixers';

function mlp(module: Matrix['module'], paramsEach: number, { isUngated }: Architecture): Matrix[] {
  return matricesOf(module, {
    'gate_proj|gate_up_proj|w1': isUngated ? 0 : paramsEach,
    'up_proj|gate_up_proj|w3': paramsEach,
    'down_proj|w2': paramsEach,
  });
}

/** A pruned model gives each layer's width as a multiple of the hidden size, as if it had no gate. */
function prunedWidth(multiple: number, hidden: number): number {
  return Math.ceil(Math.floor((2 * multiple * hidden) / 3) / 256) * 256;
}

export function denseWidthOf(fields: Fields, layer: number): number {
  const pruned = fields.block_configs?.[layer];
  if (pruned) return prunedWidth(pruned.ffn.ffn_mult ?? 0, needed(fields, 'hidden_size'));
  const width = fields.dense_intermediate_size ?? needed(fields, 'intermediate_size');
  return fields.use_double_wide_mlp && sharesCache(fields, layer) ? 2 * width : width;
}

/** A few layers of Qwen's and DeepSeek's newest models look up the last few tokens in a large table. */
function ngramParamsOf(fields: Fields, layer: number): number | undefined {
  if (fields.ple_layer_ids?.includes(layer))
    return needed(fields, 'ngram_vocab_size_base') * needed(fields, 'ple_embed_dim');
  const rows = fields.engram_num_embeddings?.[fields.engram_layer_ids?.indexOf(layer) ?? -1];
  return rows ? rows * needed(fields, 'engram_head_dim') : undefined;
}

export function denseBlock(fields: Fields, layer: number, architecture: Architecture): Block {
  const hidden = needed(fields, 'hidden_size');
  const width = denseWidthOf(fields, layer);
  const matrices = mlp('dense', hidden * width, architecture);
  const ownInputs = fields.hidden_size_per_layer_input;
  if (!ownInputs) return { kind: 'dense', width, matrices, tableParams: ngramParamsOf(fields, layer) };
  // The small Gemmas give each layer an embedding table of its own.
  matrices.push({ module: 'dense', name: null, params: 3 * hidden * ownInputs });
  return { kind: 'dense', width, matrices, tableParams: ownInputs * needed(fields, 'vocab_size_per_layer_input') };
}

export function expertBlock(fields: Fields, layer: number, architecture: Architecture): Block {
  const hidden = needed(fields, 'hidden_size');
  const count = needed(fields, 'num_experts');
  const perToken = needed(fields, 'num_experts_per_tok');
  if (perToken > count) throw new InputError(`"num_experts_per_tok" is more than the ${count} experts`);
  const width = fields.moe_intermediate_size ?? needed(fields, 'intermediate_size');
  const sharedWidth = architecture.hasDenseBesideExperts
    ? needed(fields, 'intermediate_size')
    : (fields.shared_intermediate_size ?? (fields.n_shared_experts ?? 0) * width);
  const latent = fields.moe_latent_size;
  const routerAndProjections = hidden * (count + 2 * (latent ?? 0));
  return {
    kind: 'experts',
    width: sharedWidth || undefined,
    experts: { count, perToken, width },
    tableParams: ngramParamsOf(fields, layer),
    matrices: [
      ...mlp('experts', count * (latent ?? hidden) * width, architecture),
      ...mlp('shared', hidden * sharedWidth, architecture),
      { module: 'shared', name: null, params: routerAndProjections },
    ],
  };
}

export function hasExperts(fields: Fields, layer: number): boolean {
  const { num_experts: experts = 1, moe_layer_freq: frequency, mlp_layer_types: types } = fields;
  if (experts <= 1) return false;
  if (types) return types[layer] !== 'dense';
  if (Array.isArray(frequency)) return Boolean(frequency[layer]);
  if (fields.moe_layers_enum) return fields.moe_layers_enum.includes(layer);
  return (
    layer >= (fields.first_k_dense_replace ?? 0) &&
    layer % (frequency || 1) === 0 &&
    (layer + 1) % (fields.decoder_sparse_step ?? 1) === 0 &&
    !fields.mlp_only_layers?.includes(layer)
  );
}
