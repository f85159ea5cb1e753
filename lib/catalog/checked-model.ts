import { embeddingParamsOf, paramsIn } from './layer-groups';
import { type Model, modelFieldsSchema } from './model-schema';

/** Stated totals are often rounded. */
const TOLERANCE = 1.1;

/** The first field that cannot be right if the others are, and why. */
function contradictionIn(model: Model): [field: keyof Model, message: string] | undefined {
  const { layers, layerGroups: groups } = model;
  const totalRatio = (paramsIn(groups) + embeddingParamsOf(model)) / (model.totalParamsB * 1e9);
  if (groups.some((group) => group.layers > layers))
    return ['layerGroups', `has a group of more than the model's ${layers} layers`];
  if (!groups.some(({ cache, stateElements }) => cache || stateElements))
    return ['layerGroups', 'has no layer with a cache'];
  if (groups.some(({ cache }) => (cache?.heads ?? 0) > model.attentionHeads))
    return ['layerGroups', 'has more KV heads than attentionHeads'];
  if (groups.some(({ kind, experts }) => (kind === 'experts') !== (experts !== undefined)))
    return ['layerGroups', 'must give "experts" for each group of that kind, and for no other'];
  if (groups.some(({ experts }) => experts && experts.perToken > experts.count))
    return ['layerGroups', 'routes a token to more experts than there are'];
  if (model.activeParamsB > model.totalParamsB) return ['activeParamsB', 'is more than totalParamsB'];
  if (Math.max(totalRatio, 1 / totalRatio) > TOLERANCE)
    return ['totalParamsB', 'is not what layerGroups and the embeddings add up to'];
  return undefined;
}

export const modelSchema = modelFieldsSchema.superRefine((model, context) => {
  const [field, message] = contradictionIn(model) ?? [];
  if (field) context.addIssue({ code: 'custom', path: [field], message });
});
