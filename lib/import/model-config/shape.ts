import { groupBy } from '../../base/collections';
import { toDigits } from '../../base/statistics';
import { paramsIn } from '../../catalog/layer-groups';
import type { LayerGroup, Model } from '../../catalog/schema';
import type { Block } from './block';
import { type Fields, needed } from './fields';
import { contextTokensOf } from './layers';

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

/** Counts the language model's parameters from its layers. Norms and biases, under 0.1% of them, are left out. */
export function shapeOf(fields: Fields, layers: Block[][]): Shape {
  const hiddenSize = needed(fields, 'hidden_size');
  const vocabSize = needed(fields, 'vocab_size');
  const layerGroups = groupsOf(layers.flat());
  const total = paramsIn(layerGroups) + vocabSize * hiddenSize * (fields.tie_word_embeddings ? 1 : 2);
  const idle = layerGroups.map(({ layers: count, experts, routedParams = 0, tableParams = 0 }) => {
    const unchosenShare = experts ? 1 - experts.perToken / experts.count : 0;
    return count * (unchosenShare * routedParams + tableParams);
  });
  return {
    totalParamsB: toDigits(total / 1e9, 5),
    activeParamsB: toDigits((total - sum(idle)) / 1e9, 5),
    layers: layers.length,
    hiddenSize,
    attentionHeads: needed(fields, 'num_attention_heads'),
    layerGroups,
    vocabSize,
    tiedEmbeddings: fields.tie_word_embeddings || undefined,
    maxContextTokens: contextTokensOf(fields),
  };
}
