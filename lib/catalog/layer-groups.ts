import type { LayerGroup, Model } from './model-schema';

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

/** One table of embeddings. The output head is a second, unless they are tied. */
export const tableParamsOf = (model: Pick<Model, 'vocabSize' | 'hiddenSize'>): number =>
  model.vocabSize * model.hiddenSize;

export const embeddingParamsOf = (model: Pick<Model, 'vocabSize' | 'hiddenSize' | 'tiedEmbeddings'>): number =>
  tableParamsOf(model) * (model.tiedEmbeddings ? 1 : 2);

export const paramsIn = (groups: readonly LayerGroup[]): number =>
  groups.reduce(
    (total, { layers, params, routedParams = 0, tableParams = 0 }) =>
      total + layers * (params + routedParams + tableParams),
    0,
  );

export const layersOfKind = (model: Model, ...kinds: LayerGroup['kind'][]): number =>
  model.layerGroups.reduce((total, { kind, layers }) => total + (kinds.includes(kind) ? layers : 0), 0);

/** In layers of two blocks. Some models call each block a layer. */
export function depthOf(model: Model): number {
  const mixers = Math.min(model.layers, layersOfKind(model, 'attention', 'latent', 'linear'));
  return (mixers + layersOfKind(model, 'dense', 'experts')) / 2;
}

/** The cache of the attention that most layers have. */
export function mainCacheOf(model: Model): Cache | undefined {
  let main: LayerGroup | undefined;
  for (const group of model.layerGroups) {
    if (group.cache && group.kind !== 'indexer' && group.layers > (main?.layers ?? 0)) main = group;
  }
  return main?.cache;
}

export const headDimOf = (model: Model): number =>
  mainCacheOf(model)?.headDim ?? model.hiddenSize / model.attentionHeads;

/** The routed experts of one layer. Undefined for a dense model. */
export const expertsOf = (model: Model): LayerGroup['experts'] =>
  model.layerGroups.find(({ experts }) => experts)?.experts;

export const expertCountOf = (model: Model): number => expertsOf(model)?.count ?? 0;

export const expertsPerTokenOf = (model: Model): number => expertsOf(model)?.perToken ?? 0;

/** A name for the mix of attention in a model. Models of one kind scale alike with the length of a prompt. */
export function attentionKindOf(model: Model) {
  const has = (kind: LayerGroup['kind']) => model.layerGroups.some((group) => group.kind === kind);
  const hasWindow = model.layerGroups.some(({ cache }) => cache?.windowTokens);
  if (has('indexer')) {
    if (!has('latent')) return 'GQA+sparse-index';
    return hasWindow ? 'compressed+sparse-index' : 'MLA+sparse-index';
  }
  if (has('linear')) return has('latent') ? 'MLA+hybrid-linear' : 'hybrid-linear';
  if (has('latent')) return 'MLA';
  return hasWindow ? 'GQA+sliding-window' : 'GQA';
}
