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

export function denseBlock(fields: Fields, layer: number, architecture: Architecture): Block {
  const hidden = needed(fields, 'hidden_size');
  const matrices = mlp('dense', hidden * denseWidthOf(fields, layer), architecture);
  const ownInputs = fields.hidden_size_per_layer_input;
  if (!ownInputs) return { kind: 'dense', matrices };
  // The small Gemmas give each layer an embedding table of its own.
  matrices.push({ module: 'dense', name: null, params: 3 * hidden * ownInputs });
  return { kind: 'dense', matrices, tableParams: ownInputs * needed(fields, 'vocab_size_per_layer_input') };
}

export function expertSizesOf(fields: Fields, architecture: Architecture) {
  const experts = needed(fields, 'num_experts');
  const expertsPerToken = needed(fields, 'num_experts_per_tok');
  if (expertsPerToken > experts) throw new InputError(`"num_experts_per_tok" is more than the ${experts} experts`);
  const expertIntermediateSize = fields.moe_intermediate_size ?? needed(fields, 'intermediate_size');
  const shared = architecture.hasDenseBesideExperts
    ? needed(fields, 'intermediate_size')
    : (fields.shared_intermediate_size ?? (fields.n_shared_experts ?? 0) * expertIntermediateSize);
  return { experts, expertsPerToken, expertIntermediateSize, sharedExpertIntermediateSize: shared || undefined };
}

export function expertBlock(fields: Fields, architecture: Architecture): Block {
  const hidden = needed(fields, 'hidden_size');
  const { experts, expertIntermediateSize, sharedExpertIntermediateSize = 0 } = expertSizesOf(fields, architecture);
  const latent = fields.moe_latent_size;
  const routerAndProjections = hidden * (experts + 2 * (latent ?? 0));
  return {
    kind: 'experts',
    matrices: [
      ...mlp('experts', experts * (latent ?? hidden) * expertIntermediateSize, architecture),
      ...mlp('shared', hidden * sharedExpertIntermediateSize, architecture),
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
