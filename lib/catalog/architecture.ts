import { layersOfKind } from './layer-groups';
import type { Model } from './schema';

/** Models with the same key do the same work a token, as a fine-tune and its base do. */
export function architectureKey(model: Model): string {
  return [
    model.layers,
    model.hiddenSize,
    model.attentionHeads,
    model.kvElementsPerTokenPerLayer + (model.indexHeadDim ?? 0),
    model.fullAttentionLayers,
    model.windowTokens ?? 0,
    model.denseLayers,
    model.experts ?? 0,
    model.expertsPerToken ?? 0,
    model.expertIntermediateSize ?? model.denseIntermediateSize,
    layersOfKind(model, 'indexer'),
    // Fine-tunes often add a few tokens.
    Math.round(model.vocabSize / 10_000),
  ].join('-');
}
