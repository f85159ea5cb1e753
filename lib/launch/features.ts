import { expertCountOf, layersOfKind } from '../catalog/layer-groups';
import { kvPrecisionOf } from '../performance/footprint';
import { BYTES_PER_GB, kvPoolBytes, memoryFractionOf } from '../performance/pool';
import { type Server, tensorRanksOf } from '../performance/server';
import { usesExpertParallel } from '../performance/support';
import type { Deployment } from './deployment';
import { batchPerRank, contextLimit } from './limits';

// What the rules of `data/engine-launch.json` can ask about a deployment, and the values that they can use.

/** The bill counts on these, so a command that lacks one must say so. */
export const PRICED_FEATURES = ['context-parallel', 'forced-bf16-kv', 'mtp', 'eagle3', 'dspark'] as const;
export type PricedFeature = (typeof PRICED_FEATURES)[number];

export const FEATURES = [
  ...PRICED_FEATURES,
  'dp-attention',
  'expert-parallel',
  'pipeline-parallel',
  'fp8-kv',
  'large-steps',
  'draft-checkpoint',
  'offload',
  'one-pool',
  'several-pools',
  'hybrid',
  'shared-prefix',
  'sessions',
  'vision-encoder',
  'amd',
] as const;
export type Feature = (typeof FEATURES)[number];

/** vLLM's default, and the most that published runs ask for. A longer step gains little from a graph. */
const GRAPH_TOKENS = { usual: 512, most: 2048 };

const stageGpusOf = ({ gpusPerReplica, pipelineStages }: Server): number => gpusPerReplica / pipelineStages;

const stepTokensOf = (deployment: Deployment): number => batchPerRank(deployment) * (1 + deployment.server.draftTokens);

function spreadsExperts({ server, basis }: Deployment): boolean {
  const [experts, gpus] = [expertCountOf(server.model), stageGpusOf(server)];
  const wasMeasuredSo = (basis?.expertParallel ?? 1) > 1 && basis?.engine === server.engine.id;
  return usesExpertParallel(server) || (wasMeasuredSo && gpus > 1 && experts > 0 && experts % gpus === 0);
}

/** `asksForFp8Kv`: the checkpoint does, unless the engine is told otherwise. */
export function featuresOf(deployment: Deployment, asksForFp8Kv: boolean): Set<Feature> {
  const { server, workload, hasSessions } = deployment;
  const { model } = server;
  const draft = server.draftTokens > 0 ? model.draft : undefined;
  const isFp8Kv = kvPrecisionOf(server) === 'fp8';
  const isHybrid = layersOfKind(model, 'linear') > 0;
  const hasSeveralPools = isHybrid || model.layerGroups.some(({ cache }) => cache?.windowTokens);
  const has: Record<Feature, boolean> = {
    'dp-attention': server.attentionRanks > 1,
    'expert-parallel': spreadsExperts(deployment),
    'context-parallel': server.contextRanks > 1,
    'pipeline-parallel': server.pipelineStages > 1,
    'fp8-kv': isFp8Kv,
    // Engines give sparse attention an FP8 cache unasked.
    'forced-bf16-kv': !isFp8Kv && (asksForFp8Kv || layersOfKind(model, 'indexer') > 0),
    'large-steps': stepTokensOf(deployment) > GRAPH_TOKENS.usual,
    mtp: draft?.method === 'mtp',
    eagle3: draft?.method === 'eagle3',
    dspark: draft?.method === 'dspark',
    'draft-checkpoint': draft?.checkpoint !== undefined,
    offload: server.offloadBytes > 0,
    'one-pool': !hasSeveralPools,
    'several-pools': hasSeveralPools,
    hybrid: isHybrid,
    'shared-prefix': workload.sharedPrefixShare > 0,
    sessions: hasSessions,
    'vision-encoder': model.hasVisionEncoder === true,
    amd: server.gpu.vendor === 'AMD',
  };
  return new Set(FEATURES.filter((feature) => has[feature]));
}

export function valuesOf(deployment: Deployment) {
  const { server, workload } = deployment;
  const { gpusPerReplica, attentionRanks, contextRanks, pipelineStages, draftTokens, offloadBytes } = server;
  return {
    tensorRanks: tensorRanksOf(server),
    stageGpus: stageGpusOf(server),
    attentionRanks,
    contextRanks,
    pipelineStages,
    contextTokens: contextLimit(server, workload).tokens,
    meanTokens: Math.ceil(workload.inputTokens + workload.outputTokens),
    prefixTokens: Math.ceil(workload.inputTokens * workload.sharedPrefixShare),
    batch: batchPerRank(deployment) * attentionRanks,
    batchPerRank: batchPerRank(deployment),
    graphTokens: Math.min(GRAPH_TOKENS.most, stepTokensOf(deployment)),
    memoryFraction: memoryFractionOf(server),
    draftTokens,
    verifiedTokens: draftTokens + 1,
    offloadGibPerRank: Math.floor(offloadBytes / attentionRanks / BYTES_PER_GB),
    offloadGbPerGpu: Math.floor(offloadBytes / gpusPerReplica / 1e9),
    offloadBytesPerGpu: Math.floor(offloadBytes / gpusPerReplica),
    offloadOverPool: Math.floor((100 * offloadBytes) / kvPoolBytes(server)) / 100,
  };
}
