import type { LayerGroup, Model } from './schema';

type Cache = NonNullable<LayerGroup['cache']>;

/** FP8 entries of sparse attention carry a 32-bit scale for each 128 values. */
const scaledFp8Bytes = (elements: number): number => elements + 4 * Math.ceil(elements / 128);

/** An indexer's keys are FP8, whatever the rest of the cache is. */
export function indexerCache(elements: number): Cache {
  const bytes = scaledFp8Bytes(elements);
  return { elements, bytes: { bf16: bytes, fp8: bytes } };
}

/** Latent attention that reads only the best tokens. In FP8, the values that carry position stay in 16 bits. */
export function sparseLatentCache(elements: number, positionElements: number, readTokens: number): Cache {
  const fp8 = scaledFp8Bytes(elements - positionElements) + 2 * positionElements;
  return { elements, readTokens, bytes: { bf16: 2 * elements, fp8 } };
}

export const headDimOf = (model: Model): number =>
  model.headDim ?? model.vHeadDim ?? model.hiddenSize / model.attentionHeads;

/** One table of embeddings. The output head is a second, unless they are tied. */
export const tableParamsOf = (model: Model): number => model.vocabSize * model.hiddenSize;

export const embeddingParamsOf = (model: Model): number => tableParamsOf(model) * (model.tiedEmbeddings ? 1 : 2);

export const paramsIn = (groups: readonly LayerGroup[]): number =>
  groups.reduce(
    (total, { layers, params, routedParams = 0, tableParams = 0 }) =>
      total + layers * (params + routedParams + tableParams),
    0,
  );

function attentionCacheOf(model: Model): Cache {
  const { kvElementsPerTokenPerLayer: elements, kvLoraRank, indexTopK } = model;
  if (!kvLoraRank) return { elements, heads: model.kvHeads, readTokens: indexTopK };
  return indexTopK ? sparseLatentCache(elements, model.qkRopeHeadDim ?? 0, indexTopK) : { elements };
}

/** Flat fields give the size of the routed experts alone, so the other weights are spread evenly over the blocks. */
function groupsOfFlatFields(model: Model): LayerGroup[] {
  const { layers, linearLayers, experts = 0, indexHeadDim } = model;
  const expertLayers = experts ? layers - model.denseLayers : 0;
  const routedParams = experts * 3 * model.hiddenSize * (model.expertIntermediateSize ?? 0);
  const otherParams = model.totalParamsB * 1e9 - embeddingParamsOf(model) - expertLayers * routedParams;
  const params = Math.max(0, otherParams) / (2 * layers);
  const kind = model.kvLoraRank ? 'latent' : 'attention';
  const cache = attentionCacheOf(model);
  const copiedParams = model.kvLoraRank && model.hiddenSize * ((model.qLoraRank ?? 0) + cache.elements);
  const stateElements = (model.linearStateElementsPerRequest ?? 0) / linearLayers;
  const groups: LayerGroup[] = [
    { kind, layers: model.fullAttentionLayers, params, copiedParams, cache },
    { kind, layers: model.windowedLayers, params, cache: { ...cache, windowTokens: model.windowTokens } },
    { kind: 'linear', layers: linearLayers, params, stateElements },
    { kind: 'dense', layers: layers - expertLayers, params },
    { kind: 'experts', layers: expertLayers, params, routedParams },
  ];
  if (indexHeadDim) groups.push({ kind: 'indexer', layers, params: 0, cache: indexerCache(indexHeadDim) });
  return groups.filter((group) => group.layers > 0);
}

const derivedGroups = new WeakMap<Model, LayerGroup[]>();

/** All that the physical model knows of a model's layers. */
export function layerGroupsOf(model: Model): readonly LayerGroup[] {
  const groups = model.layerGroups ?? derivedGroups.get(model) ?? groupsOfFlatFields(model);
  derivedGroups.set(model, groups);
  return groups;
}

export function layersOfKind(model: Model, ...kinds: LayerGroup['kind'][]): number {
  return layerGroupsOf(model).reduce((total, { kind, layers }) => total + (kinds.includes(kind) ? layers : 0), 0);
}

/** In layers of two blocks. Some models call each block a layer. */
export function depthOf(model: Model): number {
  const mixers = Math.min(model.layers, layersOfKind(model, 'attention', 'latent', 'linear'));
  return (mixers + layersOfKind(model, 'dense', 'experts')) / 2;
}

/** Routed experts in a layer. 0 for a dense model. */
export const expertCountOf = (model: Model): number => model.experts ?? 0;

export const expertsPerTokenOf = (model: Model): number => model.expertsPerToken ?? 0;

export const attentionKindOf = (model: Model): string => model.attentionKind;
