import { embeddingParamsOf, layerGroupsOf, paramsIn, tableParamsOf } from './layer-groups';
import type { Model } from './schema';

/** Stated totals are often rounded. */
const TOLERANCE = 1.1;

/** The first field that cannot be right if the others are, and why. */
export function contradictionIn(model: Model): { field: keyof Model; message: string } | undefined {
  const { layers, experts = 0, expertsPerToken = 0, layerGroups } = model;
  const total = model.totalParamsB * 1e9;
  const groups = layerGroupsOf(model);
  const routed = paramsIn(groups.map((group) => ({ ...group, params: 0 })));
  const grouped = paramsIn(groups) + embeddingParamsOf(model);
  const overLayers = `more than the model's ${layers} layers`;
  const checks: [isWrong: unknown, field: keyof Model, message: string][] = [
    [model.denseLayers > layers, 'denseLayers', `is ${overLayers}`],
    [
      model.fullAttentionLayers + model.windowedLayers + model.linearLayers > layers,
      'fullAttentionLayers',
      `is, with windowedLayers and linearLayers, ${overLayers}`,
    ],
    [groups.some((group) => group.layers > layers), 'layerGroups', `has a group of ${overLayers}`],
    [
      !groups.some((group) => group.cache || group.stateElements),
      'fullAttentionLayers',
      'leaves no layer with a cache',
    ],
    [model.windowedLayers > 0 && !model.windowTokens, 'windowTokens', 'is needed for windowed layers'],
    [model.kvHeads > model.attentionHeads, 'kvHeads', 'is more than attentionHeads'],
    [model.activeParamsB > model.totalParamsB, 'activeParamsB', 'is more than totalParamsB'],
    [expertsPerToken > experts, 'expertsPerToken', `is more than the ${experts} experts`],
    [experts && !expertsPerToken, 'expertsPerToken', 'is needed for a model with experts'],
    [
      routed + tableParamsOf(model) > total * TOLERANCE,
      'totalParamsB',
      'is less than its experts and embeddings alone',
    ],
    [
      layerGroups && Math.max(grouped / total, total / grouped) > TOLERANCE,
      'totalParamsB',
      'is not what layerGroups and the embeddings add up to',
    ],
  ];
  const [, field, message = ''] = checks.find(([isWrong]) => isWrong) ?? [];
  return field && { field, message };
}
