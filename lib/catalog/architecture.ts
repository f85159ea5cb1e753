import { groupBy } from '../base/collections';
import { MODELS } from './catalog';
import { expertsOf, layersOfKind } from './layer-groups';
import type { Model } from './schema';

/** Models with the same key do the same work a token, as a fine-tune and its base do. */
export function architectureKey(model: Model): string {
  const experts = expertsOf(model);
  return [
    model.layers,
    model.hiddenSize,
    model.attentionHeads,
    ...model.layerGroups
      .flatMap(({ kind, layers, cache }) =>
        cache ? `${layers} ${kind} ${cache.elements} ${cache.windowTokens ?? 0}` : [],
      )
      .sort(),
    layersOfKind(model, 'dense'),
    experts?.count ?? 0,
    experts?.perToken ?? 0,
    (experts ?? model.layerGroups.find(({ kind }) => kind === 'dense'))?.width,
    // Fine-tunes often add a few tokens.
    Math.round(model.vocabSize / 10_000),
  ].join('-');
}

const TWINS = new Map(
  [...groupBy(MODELS, architectureKey).values()].flatMap((same) => {
    const ids = same.map(({ id }) => id);
    return ids.map((id) => [id, ids]);
  }),
);

/** The catalogue's models of one architecture, this one among them. They share their curves. */
export const twinsOf = (model: string): readonly string[] => TWINS.get(model) ?? [model];
