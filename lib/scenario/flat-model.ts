// Links and files from before link version 3 describe a custom model's layers in flat fields.
import { z } from 'zod';
import { isRecord } from '../base/collections';
import { plainFault } from '../base/plain-fault';
import { embeddingParamsOf, indexerCache, sparseLatentCache } from '../catalog/layer-groups';
import { type LayerGroup, layerGroupSchema, modelFieldsSchema } from '../catalog/model-schema';
import { count } from '../catalog/value-schemas';

const size = count.optional();
const layerCount = z.int().nonnegative();

const flatFields = {
  attentionKind: z.string(),
  kvHeads: count,
  headDim: size,
  fullAttentionLayers: layerCount,
  windowedLayers: layerCount,
  linearLayers: layerCount,
  windowTokens: size,
  kvLoraRank: size,
  qLoraRank: size,
  qkRopeHeadDim: size,
  qkNopeHeadDim: size,
  vHeadDim: size,
  indexTopK: size,
  indexHeadDim: size,
  kvElementsPerTokenPerLayer: count,
  linearStateElementsPerRequest: size,
  experts: size,
  expertsPerToken: size,
  expertIntermediateSize: size,
  sharedExpertIntermediateSize: size,
  denseLayers: layerCount,
  denseIntermediateSize: size,
};

const flatModelSchema = modelFieldsSchema.extend({ ...flatFields, layerGroups: z.array(layerGroupSchema).optional() });
type FlatModel = z.infer<typeof flatModelSchema>;

function attentionCacheOf(model: FlatModel): NonNullable<LayerGroup['cache']> {
  const { kvElementsPerTokenPerLayer: elements, kvLoraRank, indexTopK } = model;
  if (!kvLoraRank) return { elements, heads: model.kvHeads, readTokens: indexTopK };
  return indexTopK ? sparseLatentCache(elements, model.qkRopeHeadDim ?? 0, indexTopK) : { elements };
}

/** Flat fields give the size of the routed experts alone, so the other weights are spread evenly over the blocks. */
function groupsOf(model: FlatModel): LayerGroup[] {
  const { layers, linearLayers, experts = 0, indexHeadDim } = model;
  const expertLayers = experts ? layers - model.denseLayers : 0;
  const routedParams = experts * 3 * model.hiddenSize * (model.expertIntermediateSize ?? 0);
  const otherParams = Math.max(0, model.totalParamsB * 1e9 - embeddingParamsOf(model) - expertLayers * routedParams);
  const params = Math.round(otherParams / (layers + model.fullAttentionLayers + model.windowedLayers + linearLayers));
  const kind = model.kvLoraRank ? 'latent' : 'attention';
  const cache = attentionCacheOf(model);
  const copiedParams = model.kvLoraRank && model.hiddenSize * ((model.qLoraRank ?? 0) + cache.elements);
  const stateElements = (model.linearStateElementsPerRequest ?? 0) / linearLayers || undefined;
  const groups: LayerGroup[] = [
    { kind, layers: model.fullAttentionLayers, params, copiedParams, cache },
    { kind, layers: model.windowedLayers, params, cache: { ...cache, windowTokens: model.windowTokens } },
    { kind: 'linear', layers: linearLayers, params, stateElements },
    { kind: 'dense', layers: layers - expertLayers, params },
    { kind: 'experts', layers: expertLayers, params, routedParams: routedParams || undefined },
  ];
  if (indexHeadDim) groups.push({ kind: 'indexer', layers, params: 0, cache: indexerCache(indexHeadDim) });
  return groups.filter((group) => group.layers > 0);
}

/** A group with the sizes that only the flat fields gave. */
function completed(group: LayerGroup, model: FlatModel): LayerGroup {
  const { experts: count, expertsPerToken: perToken, expertIntermediateSize: width } = model;
  if (group.kind === 'dense') return { ...group, width: model.denseIntermediateSize };
  if (group.kind === 'experts' && count && perToken)
    return { ...group, width: model.sharedExpertIntermediateSize, experts: { count, perToken, width } };
  if (group.kind === 'indexer' || !group.cache) return group;
  return { ...group, cache: { ...group.cache, headDim: group.cache.headDim ?? model.headDim ?? model.vHeadDim } };
}

/** A stored model as today's schema has it. Any other value is left as it is. */
export function fromFlatFields(stored: unknown, context: z.RefinementCtx): unknown {
  if (!isRecord(stored) || !('attentionKind' in stored)) return stored;
  const { data: model, error } = flatModelSchema.safeParse(stored, { error: plainFault });
  if (!model) {
    for (const issue of error.issues) context.addIssue({ ...issue });
    return z.NEVER;
  }
  // The oldest models do not say that their embeddings are tied, which shows when two tables outweigh the whole.
  if (embeddingParamsOf(model) > model.totalParamsB * 1e9) model.tiedEmbeddings = true;
  const kept = Object.entries(model).filter(([name]) => !(name in flatFields));
  const layerGroups = (model.layerGroups ?? groupsOf(model)).map((group) => completed(group, model));
  return { ...Object.fromEntries(kept), layerGroups };
}
