import { expect, it } from 'vitest';
import { weightBytes } from '@/lib/performance/footprint';
import { parseScenario } from '@/lib/scenario/parse';

const FLAT = {
  ...{ id: 'custom', name: 'Mine', source: 'config.json', defaultPrecision: 'bf16', maxContextTokens: 8192 },
  ...{ totalParamsB: 1.1, activeParamsB: 0.4, layers: 10, hiddenSize: 1000, vocabSize: 50_000, attentionHeads: 10 },
  ...{ attentionKind: 'GQA+sliding-window', kvHeads: 2, headDim: 100, kvElementsPerTokenPerLayer: 400 },
  ...{ fullAttentionLayers: 4, windowedLayers: 6, windowTokens: 512, linearLayers: 0 },
  ...{ experts: 8, expertsPerToken: 2, expertIntermediateSize: 4000, denseLayers: 1, denseIntermediateSize: 6000 },
};
const opened = (changes) => parseScenario({ model: 'custom', customModel: { ...FLAT, ...changes } }).customModel;

it('turns the flat fields of a stored model into layer groups of the same weight', () => {
  const model = opened({});
  expect(model.layerGroups).toMatchObject([
    { kind: 'attention', layers: 4, cache: { elements: 400, heads: 2, headDim: 100 } },
    { kind: 'attention', layers: 6, cache: { windowTokens: 512 } },
    { kind: 'dense', layers: 1, width: 6000 },
    { kind: 'experts', layers: 9, routedParams: 96e6, experts: { count: 8, perToken: 2, width: 4000 } },
  ]);
  expect(weightBytes(model, 'bf16').total).toBe(2.2e9);
  expect(model).not.toHaveProperty('kvHeads');
  expect(parseScenario({ model: 'custom', customModel: model }).customModel).toEqual(model);
});

it('keeps the layer groups that a stored model has, and adds what only its flat fields gave', () => {
  const layerGroups = [
    { kind: 'attention', layers: 10, params: 4e6, cache: { elements: 400, heads: 2, headDim: 200 } },
    { kind: 'experts', layers: 10, params: 0, routedParams: 96e6 },
  ];
  expect(opened({ layerGroups }).layerGroups).toEqual([
    layerGroups[0],
    { ...layerGroups[1], experts: { count: 8, perToken: 2, width: 4000 } },
  ]);
});

it('opens a small model that did not say that its embeddings are tied', () => {
  const small = { totalParamsB: 0.08, activeParamsB: 0.08, experts: undefined, expertsPerToken: undefined };
  expect(weightBytes(opened(small), 'bf16').total).toBe(0.16e9);
});

it('names the faulty field of a stored model', () => {
  expect(() => opened({ kvHeads: 'two' })).toThrow(/^customModel\.kvHeads: /);
  expect(() => opened({ kvHead: 2 })).toThrow('customModel.kvHead: unknown field');
});
