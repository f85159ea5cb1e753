import supportFile from '../../data/engine-support.json';
import type { EngineSupport, Feature } from '../catalog/engine-support-schema';
import { expertCountOf, expertsOf, layersOfKind } from '../catalog/layer-groups';
import { storedBytesOf } from './footprint';
import { type Technique, type Unavailable, unavailable, type Warning } from './reasons';
import { type Server, tensorRanksOf } from './server';
import type { Workload } from './types';

const ENGINE_SUPPORT: Record<string, EngineSupport | undefined> = supportFile.engines;

const isListed = (list: 'lacks' | 'unconfirmed', feature: Feature, { engine, gpu }: Server): boolean =>
  ENGINE_SUPPORT[engine.id]?.[list][feature]?.some((on) => on === gpu.vendor || on === gpu.architecture) ?? false;

const formatOf = ({ model, precision }: Server): Feature =>
  precision === 'fp4' && model.nativeFormat === 'mxfp4' ? 'mxfp4' : precision;

const lacksSparseKernels = (server: Server): boolean =>
  layersOfKind(server.model, 'indexer') > 0 && isListed('lacks', 'sparseAttention', server);

/** The first technique that the server uses and that its model, engine or GPU does not allow. */
function missingTechniqueOf(server: Server): Technique | undefined {
  const { model, attentionRanks, contextRanks, pipelineStages, draftTokens, offloadBytes } = server;
  const lacks = (feature: Feature | false) => feature && isListed('lacks', feature, server);
  const has = (kind: 'indexer' | 'linear') => layersOfKind(model, kind) > 0;
  const { draft, layerGroups } = model;
  if (attentionRanks > 1 && (lacks('dpAttention') || !expertsOf(model))) return 'dp-attention';
  if (contextRanks > 1) {
    // It deals tokens out among the GPUs that would hold copies, and cannot deal out a window.
    const sharers = tensorRanksOf(server) / contextRanks;
    const isUneven = layerGroups.some(({ cache }) => cache && (cache.windowTokens || sharers % (cache.heads ?? 1)));
    if (isUneven || lacks('contextParallel') || lacks(has('indexer') && 'sparseContextParallel'))
      return 'context-parallel';
  }
  // Only the first stage sees the tokens that a layer's own table is looked up by.
  const mostStages = layerGroups.some(({ tableParams }) => tableParams) ? 1 : model.layers;
  if (pipelineStages > mostStages) return 'pipeline-parallel';
  if (draftTokens > 0) {
    const isLacking = !draft || lacks(draft.from === 'maker' ? 'makersDraft' : draft.method);
    if (isLacking || lacks(pipelineStages > 1 && 'draftInPipeline')) return 'speculation';
  }
  return offloadBytes > 0 && (lacks('offload') || lacks(has('linear') && 'hybridOffload')) ? 'offload' : undefined;
}

const cutsBlocks = ({ model, precision }: Server, width: number | undefined, gpus: number): boolean => {
  const blockSize = model.blockSizes?.[precision];
  return gpus > 1 && blockSize !== undefined && (width ?? 0) % (blockSize * gpus) !== 0;
};

/** Each GPU then holds whole experts. DP attention needs that, and so do experts whose slices would cut through blocks. */
export const usesExpertParallel = (server: Server): boolean =>
  server.attentionRanks > 1 || cutsBlocks(server, expertsOf(server.model)?.width, tensorRanksOf(server));

/** Why the weights cannot be divided over the GPUs of a pipeline stage. */
export function splitObstacle(server: Server): Unavailable | null {
  const { model, engine, precision } = server;
  const [ranks, gpus] = [tensorRanksOf(server), server.gpusPerReplica / server.pipelineStages];
  const isUneven = model.layerGroups.some(({ cache }) => cache?.heads && cache.heads % ranks && ranks % cache.heads);
  if (isUneven || !Number.isInteger(ranks) || model.attentionHeads % ranks)
    return unavailable({ code: 'heads-do-not-split' });
  if (usesExpertParallel(server) && expertCountOf(model) % gpus) return unavailable({ code: 'experts-do-not-split' });
  const sliced = ENGINE_SUPPORT[engine.id]?.slicesDenseUnderDpAttention ? gpus : ranks;
  const cut = model.layerGroups.find(({ width }) => cutsBlocks(server, width, sliced));
  const isQuantised = cut && storedBytesOf(model, precision).otherLayers < 2;
  return isQuantised && cut.width ? unavailable({ code: 'blocks-do-not-split', width: cut.width, gpus: sliced }) : null;
}

/** Why no workload could run on this server. */
export function serverObstacle(server: Server): Unavailable | null {
  if (server.engine.nvidiaOnly && server.gpu.vendor !== 'NVIDIA') return unavailable({ code: 'gpu-unsupported' });
  // Sparse attention over plain KV heads has a Triton fallback. Over a latent or compressed cache it has none.
  if (lacksSparseKernels(server) && layersOfKind(server.model, 'latent'))
    return unavailable({ code: 'attention-unsupported' });
  if (isListed('lacks', formatOf(server), server)) return unavailable({ code: 'precision-unsupported' });
  const technique = missingTechniqueOf(server);
  return technique ? unavailable({ code: 'technique-unsupported', technique }) : splitObstacle(server);
}

export function contextObstacle({ model }: Server, { inputTokens, outputTokens }: Workload): Unavailable | null {
  const requestTokens = inputTokens + outputTokens;
  return requestTokens <= model.maxContextTokens ? null : unavailable({ code: 'context-too-long', requestTokens });
}

export const doesNotFit = ({ inputTokens, outputTokens }: Workload): Unavailable =>
  unavailable({ code: 'does-not-fit', requestTokens: inputTokens + outputTokens });

/** What to know before trusting an estimate for this precision on this GPU. */
export function supportWarnings(server: Server): Warning[] {
  const { gpu, precision } = server;
  const warnings: Warning[] = [];
  if (isListed('unconfirmed', formatOf(server), server)) warnings.push({ code: 'support-unconfirmed' });
  if (lacksSparseKernels(server)) warnings.push({ code: 'sparse-fallback' });
  if (precision !== 'int4' && !gpu.tflops[precision]) warnings.push({ code: 'weight-only' });
  return warnings;
}
