import {
  depthOf,
  expertCountOf,
  expertsOf,
  expertsPerTokenOf,
  layersOfKind,
  tableParamsOf,
} from '../catalog/layer-groups';
import { BYTES_PER_VALUE } from '../catalog/precision';
import { type PairCost, pairCostsOf } from './attention-costs';
import type { Coefficients, Stretch } from './calibration';
import { kvPrecisionOf, weightBytes } from './footprint';
import { type KvLayout, kvLayoutOf } from './kv-layout';
import { kvPoolBytes } from './pool';
import { GPUS_PER_MACHINE, type Server, spansMachines, tensorRanksOf } from './server';

/** Assumed: PCIe 4 for a GPU that lists no link, and a 400 Gb/s network link for each GPU. */
const DEFAULT_LINK_GB_PER_S = 32;
const NETWORK_GB_PER_S = 50;
/** Assumed: a pipeline's stages wait on each other, so each one after the first adds half a stage's work. */
const PIPELINE_EFFICIENCY = 0.5;
/** Between machines, a token goes to its experts in 8 bits and comes back in 16. */
const NETWORK_BYTES_SHARE = 0.75;
const ACTIVATION_BYTES = 2;
const MICROSECOND = 1e-6;

/** What each kind of work takes on one replica, in seconds, whatever the workload. */
export interface UnitCosts {
  server: Server;
  kv: KvLayout;
  kvPoolBytes: number;
  /** The batches that are decoded side by side: one for each decode worker, or about one for each pipeline stage. */
  lanes: number;
  /** The share of the routed experts that one token uses. */
  expertShare: number;
  /** Launching kernels, synchronising GPUs and drafting, once a step. */
  fixed: number;
  /** Reading the weights that every step needs. */
  weights: number;
  /** Reading every routed expert. */
  experts: number;
  /** Kernels slow down as the batch widens, by its square root. */
  batchGrowth: number;
  /** One request's tokens in a step, the drafted ones too. */
  decodeRequest: number;
  kvByte: number;
  prefillRequest: number;
  prefillToken: number;
  /** The part of that which falls on one attention rank. */
  rankPrefillToken: number;
  pairs: PairCost[];
}

/** The GPUs that work on one layer together. */
const layerGpusOf = (server: Server): number => server.gpusPerReplica / server.pipelineStages;

function linkBytesPerS({ gpu }: Server, gpus: number): number {
  const linkGbPerS = gpu.interconnectGbPerS ?? DEFAULT_LINK_GB_PER_S;
  return (spansMachines(gpu, gpus) ? Math.min(linkGbPerS, NETWORK_GB_PER_S) : linkGbPerS) * 1e9;
}

/** Seconds for which a step waits on kernel launches and on the other GPUs, however small its batch. */
function fixedSeconds(server: Server, k: Coefficients): number {
  const { model, gpu, precision, attentionRanks, contextRanks, draftTokens } = server;
  const gpus = layerGpusOf(server);
  const exchangeUs = k.allReduceUs + (k.slowLinkUs * DEFAULT_LINK_GB_PER_S * 1e9) / linkBytesPerS(server, gpus);
  const perLayer =
    k.layerUs +
    (k.layerWidthUs * model.hiddenSize) / 4096 +
    (k.smallGpuUs * 1000) / gpu.bandwidthGbPerS +
    exchangeUs * Math.log2(gpus) +
    k.contextExchangeUs * Math.log2(contextRanks);
  // FP8 experts quantise their inputs, in kernels of their own.
  const perExpertLayer =
    k.expertLayerUs + (precision === 'fp8' ? k.fp8ExpertLayerUs : 0) + (attentionRanks > 1 ? k.allToAllUs : 0);
  const layers =
    depthOf(model) * perLayer +
    layersOfKind(model, 'experts') * perExpertLayer +
    layersOfKind(model, 'linear', 'latent', 'indexer') * k.attentionStageUs +
    layersOfKind(model, 'indexer') * k.indexerUs;
  const drafting = draftTokens && k.verifyUs + draftTokens * k.draftUs;
  return (k.stepUs + layers + drafting) * MICROSECOND;
}

/** Seconds that one token takes to pass through the model, attention aside: on its own rank, and among the experts. */
function tokenSeconds(server: Server, k: Coefficients): { onRank: number; shared: number } {
  const { model, gpu, precision, attentionRanks, contextRanks } = server;
  const [gpus, tensorRanks] = [layerGpusOf(server), tensorRanksOf(server)];
  const secondsAt = (tflops: number) => (2 * model.activeParamsB * 1e9) / (gpus * tflops * 1e12);
  // A format that the GPU has no units for is unpacked and computed in 16 bits.
  const narrow = secondsAt((precision === 'int4' ? undefined : gpu.tflops[precision]) ?? gpu.tflops.bf16);
  const computeAt = (factor: number) => factor * narrow + k.lostSavingShare * (secondsAt(gpu.tflops.bf16) - narrow);

  const activationBytes = model.hiddenSize * ACTIVATION_BYTES;
  const passSeconds = activationBytes / (gpu.bandwidthGbPerS * 1e9) / attentionRanks;
  const expertVisits = layersOfKind(model, 'experts') * expertsPerTokenOf(model);
  // A rank's GPUs send each token in two ring all-reduces a layer. Between ranks, it goes to its experts and back.
  const ringBytes = (depthOf(model) * activationBytes * (tensorRanks - 1)) / tensorRanks / attentionRanks;
  const ring = (4 * k.linkFactor + k.contextLinkFactor * Math.log2(contextRanks)) * ringBytes;
  const sentBytes = attentionRanks > 1 ? (2 * expertVisits * activationBytes) / gpus : 0;
  const overNetwork = spansMachines(gpu, gpus) ? NETWORK_BYTES_SHARE * (1 - GPUS_PER_MACHINE / gpus) : 0;
  const allToAll =
    (k.allToAllFactor * sentBytes) / linkBytesPerS(server, 1) +
    (k.networkFactor * overNetwork * sentBytes) / (NETWORK_GB_PER_S * 1e9);
  const { expertParamsShare } = sizesOf(server);
  // Tensor parallelism cuts each expert into slices, and thin ones leave most of a GPU idle.
  const thinness = (1024 * (attentionRanks > 1 ? 1 : gpus)) / (expertsOf(model)?.width ?? Infinity);
  return {
    onRank:
      computeAt(k.computeFactor) * (1 - expertParamsShare) +
      k.activationPasses * depthOf(model) * passSeconds +
      ring / linkBytesPerS(server, tensorRanks),
    shared:
      computeAt(k.expertComputeFactor + k.thinSliceFactor * thinness) * expertParamsShare +
      k.routingPasses * expertVisits * passSeconds +
      allToAll,
  };
}

function sizesOf({ model }: Server) {
  const expertShare = expertsPerTokenOf(model) / (expertCountOf(model) || 1);
  const routedParams = model.layerGroups.reduce((total, group) => total + group.layers * (group.routedParams ?? 0), 0);
  return { expertShare, expertParamsShare: Math.min(1, (routedParams * expertShare) / (model.activeParamsB * 1e9)) };
}

/** The physical model. Every cost is linear in the coefficients, which the fit relies on. */
export function physicalCosts(server: Server, k: Coefficients): UnitCosts {
  if (server.split) return decodeSideCosts(server, server.split, k);
  const { model, gpu, attentionRanks, pipelineStages, draftTokens } = server;
  const [gpus, tensorRanks] = [layerGpusOf(server), tensorRanksOf(server)];
  const weights = weightBytes(model, server.precision);
  const wideWeights = weightBytes(model, 'bf16');
  // A narrow format never saves quite all that its size suggests.
  const readSeconds = (factor: number, bytes: number, wideBytes: number) =>
    (factor * bytes + k.lostSavingShare * (wideBytes - bytes)) / (gpu.bandwidthGbPerS * 1e9);
  const draftBytes = draftTokens * tableParamsOf(model) * BYTES_PER_VALUE.bf16;
  // Tensor parallelism cuts each expert into thin slices, which are read less efficiently.
  const expertFactor = k.expertReadFactor + k.expertSliceFactor * (attentionRanks > 1 ? 1 : gpus);
  const { onRank, shared } = tokenSeconds(server, k);
  const perRequestUs = k.sequenceUs / attentionRanks + (draftTokens * k.draftRequestUs) / attentionRanks;
  return {
    server,
    kv: kvLayoutOf(server),
    kvPoolBytes: kvPoolBytes(server),
    lanes: 1 + (pipelineStages - 1) * PIPELINE_EFFICIENCY,
    expertShare: sizesOf(server).expertShare,
    fixed: fixedSeconds(server, k),
    weights:
      readSeconds(k.weightReadFactor, weights.everyStep + draftBytes, wideWeights.everyStep + draftBytes) / tensorRanks,
    experts: readSeconds(expertFactor, weights.experts, wideWeights.experts) / gpus,
    batchGrowth: (depthOf(model) * k.batchGrowthUs + layersOfKind(model, 'experts') * k.expertGrowthUs) * MICROSECOND,
    decodeRequest: (onRank + shared) * (1 + draftTokens) + perRequestUs * MICROSECOND,
    kvByte: readSeconds(k.kvReadFactor, 1, BYTES_PER_VALUE.bf16 / BYTES_PER_VALUE[kvPrecisionOf(server)]) / gpus,
    prefillRequest: (depthOf(model) * k.prefillLayerUs * MICROSECOND) / attentionRanks,
    prefillToken: onRank + shared,
    rankPrefillToken: onRank,
    pairs: pairCostsOf(server, k),
  };
}

/** A split deployment is timed as its decode workers. What its prefill side can take comes from its run alone. */
function decodeSideCosts(server: Server, split: NonNullable<Server['split']>, k: Coefficients): UnitCosts {
  const { decodeGpus, decodeWorkers = 1, dpAttention } = split;
  const gpusPerReplica = Math.ceil(decodeGpus / decodeWorkers);
  const worker = { ...server, split: undefined, gpusPerReplica, attentionRanks: dpAttention ? gpusPerReplica : 1 };
  const costs = physicalCosts(worker, k);
  return {
    ...costs,
    server: { ...worker, split },
    lanes: decodeWorkers,
    kvPoolBytes: decodeWorkers * costs.kvPoolBytes,
  };
}

/** With each part of the work multiplied by its factor. */
export const stretched = (costs: UnitCosts, { fixed, weights, batch, prefill, context }: Stretch): UnitCosts => ({
  ...costs,
  fixed: costs.fixed * fixed,
  weights: costs.weights * weights,
  experts: costs.experts * weights,
  batchGrowth: costs.batchGrowth * batch,
  decodeRequest: costs.decodeRequest * batch,
  prefillRequest: costs.prefillRequest * prefill,
  prefillToken: costs.prefillToken * prefill,
  rankPrefillToken: costs.rankPrefillToken * prefill,
  kvByte: costs.kvByte * context,
  pairs: costs.pairs.map((pair) => ({ ...pair, prefill: pair.prefill * context, decode: pair.decode * context })),
});
