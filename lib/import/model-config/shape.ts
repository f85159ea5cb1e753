import { groupBy } from '../../base/collections';
import { toDigits } from '../../base/statistics';
import { paramsIn } from '../../catalog/layer-groups';
import type { LayerGroup, Model } from '../../catalog/schema';
import type { Architecture } from './architectures';
import type { Block } from './block';
import { denseWidthOf, expertSizesOf } from './feed-forward';
import { type Fields, needed } from './fields';
import { contextTokensOf } from './layers';
import { headDimOf } from './mixers';

/** A model less its names and its precision. */
export type Shape = Omit<Model, 'id' | 'name' | 'source' | 'defaultPrecision'>;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

/** Blocks that differ only in their weights make one group, with their mean. */
function groupsOf(blocks: Block[]): LayerGroup[] {
  const alike = groupBy(blocks, ({ matrices: _, ...rest }) => JSON.stringify(rest));
  return [...alike].map(([rest, same]) => {
    const matrices = same.flatMap((block) => block.matrices);
    const meanParams = (isRouted: boolean) =>
      Math.round(
        sum(matrices.map(({ module, params }) => ((module === 'experts') === isRouted ? params : 0))) / same.length,
      );
    const group: LayerGroup = { ...JSON.parse(rest), layers: same.length, params: meanParams(false) };
    return group.kind === 'experts' ? { ...group, routedParams: meanParams(true) } : group;
  });
}

function attentionKindOf(fields: Fields, groups: LayerGroup[]): Model['attentionKind'] {
  const has = (kind: LayerGroup['kind']) => groups.some((group) => group.kind === kind);
  if (fields.compress_ratios) return 'compressed+sparse-index';
  if (has('indexer')) return has('latent') ? 'MLA+sparse-index' : 'GQA+sparse-index';
  if (has('linear')) return has('latent') ? 'MLA+hybrid-linear' : 'hybrid-linear';
  if (has('latent')) return 'MLA';
  if (!groups.some(({ cache }) => cache?.windowTokens)) return 'GQA';
  return fields.attention_chunk_size && !fields.sliding_window ? 'GQA+chunked' : 'GQA+sliding-window';
}

/** The flat fields that summarise the attention of the groups. */
function attentionOf(fields: Fields, groups: LayerGroup[], layers: number) {
  const layersWhere = (holds: (group: LayerGroup) => unknown) => sum(groups.filter(holds).map((group) => group.layers));
  const attending = groups.filter(({ kind, cache }) => cache && kind !== 'indexer');
  const fullAttentionLayers = layersWhere((group) => attending.includes(group) && !group.cache?.windowTokens);
  const windowedLayers = layersWhere(({ cache }) => cache?.windowTokens);
  const [{ cache } = {}] = attending.toSorted((a, b) => b.layers - a.layers);
  const isLatent = fields.kv_lora_rank !== undefined;
  return {
    attentionKind: attentionKindOf(fields, groups),
    kvHeads: cache?.heads ?? needed(fields, 'num_attention_heads'),
    headDim: isLatent ? undefined : headDimOf(fields),
    kvElementsPerTokenPerLayer: cache?.elements ?? 1,
    fullAttentionLayers,
    windowedLayers: Math.min(windowedLayers, layers - fullAttentionLayers),
    linearLayers: layersWhere(({ kind }) => kind === 'linear'),
    windowTokens: attending.find((group) => group.cache?.windowTokens)?.cache?.windowTokens,
    linearStateElementsPerRequest: sum(groups.map((group) => group.layers * (group.stateElements ?? 0))) || undefined,
    kvLoraRank: fields.kv_lora_rank,
    qLoraRank: fields.q_lora_rank,
    qkRopeHeadDim: fields.qk_rope_head_dim,
    qkNopeHeadDim: fields.qk_nope_head_dim,
    vHeadDim: fields.v_head_dim,
    indexTopK: fields.index_topk ?? attending.find((group) => group.cache?.readTokens)?.cache?.readTokens,
    indexHeadDim: fields.index_head_dim,
  };
}

/** Counts the language model's parameters from its layers. Norms and biases, under 0.1% of them, are left out. */
export function shapeOf(fields: Fields, architecture: Architecture, layers: Block[][]): Shape {
  const hiddenSize = needed(fields, 'hidden_size');
  const vocabSize = needed(fields, 'vocab_size');
  const layerGroups = groupsOf(layers.flat());
  const isDense = layers.map((blocks) => blocks.some(({ kind }) => kind === 'dense'));
  const sizes = layerGroups.some(({ kind }) => kind === 'experts') ? expertSizesOf(fields, architecture) : undefined;
  const unchosenShare = sizes ? 1 - sizes.expertsPerToken / sizes.experts : 0;
  const total = paramsIn(layerGroups) + vocabSize * hiddenSize * (fields.tie_word_embeddings ? 1 : 2);
  const idle = layerGroups.map(
    (group) => group.layers * (unchosenShare * (group.routedParams ?? 0) + (group.tableParams ?? 0)),
  );
  return {
    totalParamsB: toDigits(total / 1e9, 5),
    activeParamsB: toDigits((total - sum(idle)) / 1e9, 5),
    layers: layers.length,
    hiddenSize,
    attentionHeads: needed(fields, 'num_attention_heads'),
    ...attentionOf(fields, layerGroups, layers.length),
    ...sizes,
    denseLayers: isDense.filter(Boolean).length,
    denseIntermediateSize: isDense.includes(true) ? denseWidthOf(fields, isDense.indexOf(true)) : undefined,
    layerGroups,
    vocabSize,
    tiedEmbeddings: fields.tie_word_embeddings || undefined,
    maxContextTokens: contextTokensOf(fields),
  };
}
