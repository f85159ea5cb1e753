import { depthOf, expertCountOf, expertsPerTokenOf, headDimOf, layersOfKind } from '../catalog/layer-groups';
import { BYTES_PER_VALUE } from '../catalog/precision';
import { type Calibration, type Coefficients, groupsOf } from './calibration';
import { kvPrecisionOf, weightBytes } from './footprint';
import { maxTokPerSPerStream } from './hardware-limit';
import { type KvLayout, kvLayoutOf } from './kv-layout';
import { kvPoolBytes } from './pool';
import type { Server } from './server';

export const GPUS_PER_MACHINE = 8;
/** Assumed: PCIe 4 for a GPU that lists no link, and a 400 Gb/s network between machines. */
const DEFAULT_LINK_GB_PER_S = 32;
const NETWORK_GB_PER_S = 50;
const ACTIVATION_BYTES = 2;
const MICROSECOND = 1e-6;

/** What each kind of work takes on one replica, in seconds, whatever the workload. */
export interface UnitCosts {
  /** The share of the routed experts that one token uses. */
  expertShare: number;
  kv: KvLayout;
  kvPoolBytes: number;
  /** Launching kernels and synchronising GPUs, once a step. */
  fixed: number;
  /** Reading the weights that every step needs. */
  weights: number;
  /** Reading every routed expert. */
  experts: number;
  /** Kernels slow down as the batch widens, by its square root. */
  batchGrowth: number;
  decodeToken: number;
  kvByte: number;
  prefillRequest: number;
  prefillToken: number;
  /** One prompt token attending to one other, in one layer. */
  attentionPair: number;
  /** The hardware limit on the time per token. */
  floor: number;
  ttft: Calibration['ttft'];
  ttftFactor: number;
}

function linkBytesPerS({ gpu, gpusPerReplica }: Server): number {
  const linkGbPerS = gpu.interconnectGbPerS ?? DEFAULT_LINK_GB_PER_S;
  return (gpusPerReplica > GPUS_PER_MACHINE ? Math.min(linkGbPerS, NETWORK_GB_PER_S) : linkGbPerS) * 1e9;
}

/** Seconds for which a step waits on kernel launches and on the other GPUs, however small its batch. */
function fixedSeconds(server: Server, k: Coefficients): number {
  const { model, gpu, gpusPerReplica, precision } = server;
  const allReduceUs = k.allReduceUs + (k.slowLinkUs * DEFAULT_LINK_GB_PER_S * 1e9) / linkBytesPerS(server);
  const perLayer =
    k.layerUs +
    (k.layerWidthUs * model.hiddenSize) / 4096 +
    (k.smallGpuUs * 1000) / gpu.bandwidthGbPerS +
    allReduceUs * Math.log2(gpusPerReplica);
  // FP8 experts quantise their inputs, in kernels of their own.
  const perExpertLayer = k.expertLayerUs + (precision === 'fp8' ? k.fp8ExpertLayerUs : 0);
  const layers =
    depthOf(model) * perLayer +
    layersOfKind(model, 'experts') * perExpertLayer +
    layersOfKind(model, 'linear', 'latent', 'indexer') * k.attentionStageUs +
    layersOfKind(model, 'indexer') * k.indexerUs;
  return (k.stepUs + layers) * MICROSECOND;
}

/** Seconds that one token takes to pass through the model, attention aside. */
function tokenSeconds(server: Server, k: Coefficients): number {
  const { model, gpu, gpusPerReplica: gpus, precision } = server;
  const computeAt = (tflops: number) => (2 * model.activeParamsB * 1e9) / (gpus * tflops * 1e12);
  // A format that the GPU has no units for is unpacked and computed in 16 bits.
  const compute = computeAt((precision === 'int4' ? undefined : gpu.tflops[precision]) ?? gpu.tflops.bf16);
  // Every GPU passes over the token's activations, and sends them in two ring all-reduces a layer.
  const activationBytes = model.hiddenSize * ACTIVATION_BYTES;
  const passes =
    depthOf(model) * k.activationPasses + layersOfKind(model, 'experts') * expertsPerTokenOf(model) * k.routingPasses;
  const sentBytes = (4 * depthOf(model) * activationBytes * (gpus - 1)) / gpus;
  return (
    k.computeFactor * compute +
    k.lostSavingShare * (computeAt(gpu.tflops.bf16) - compute) +
    (passes * activationBytes) / (gpu.bandwidthGbPerS * 1e9) +
    (k.linkFactor * sentBytes) / linkBytesPerS(server)
  );
}

/** The physical model. Every cost is linear in the coefficients, which the fit relies on. */
export function physicalCosts(server: Server, k: Coefficients, ttft: UnitCosts['ttft']): UnitCosts {
  const { model, gpu, gpusPerReplica: gpus } = server;
  const weights = weightBytes(model, server.precision);
  const wideWeights = weightBytes(model, 'bf16');
  // A narrow format never saves quite all that its size suggests.
  const readSeconds = (factor: number, bytes: number, wideBytes: number) =>
    (factor * bytes + k.lostSavingShare * (wideBytes - bytes)) / (gpus * gpu.bandwidthGbPerS * 1e9);
  const token = tokenSeconds(server, k);
  return {
    expertShare: expertsPerTokenOf(model) / (expertCountOf(model) || 1),
    kv: kvLayoutOf(server),
    kvPoolBytes: kvPoolBytes(server),
    fixed: fixedSeconds(server, k),
    weights: readSeconds(k.weightReadFactor, weights.everyStep, wideWeights.everyStep),
    // Tensor parallelism cuts each expert into thin slices, which are read less efficiently.
    experts: readSeconds(k.expertReadFactor + k.expertSliceFactor * gpus, weights.experts, wideWeights.experts),
    batchGrowth: depthOf(model) * k.batchGrowthUs * MICROSECOND,
    decodeToken: token + k.sequenceUs * MICROSECOND,
    kvByte: readSeconds(k.kvReadFactor, 1, BYTES_PER_VALUE.bf16 / BYTES_PER_VALUE[kvPrecisionOf(server)]),
    prefillRequest: depthOf(model) * k.prefillLayerUs * MICROSECOND,
    prefillToken: token,
    attentionPair: (k.attentionFactor * 4 * model.attentionHeads * headDimOf(model)) / (gpus * gpu.tflops.bf16 * 1e12),
    floor: 1 / maxTokPerSPerStream(server),
    ttft,
    ttftFactor: 1,
  };
}

/** Stretches each part by its factor, in the order of `PARTS`, and TTFT by the last. */
export function stretched(costs: UnitCosts, factors: readonly number[]): UnitCosts {
  const [fixed = 1, weights = 1, batch = 1, prefill = 1, ttftFactor = 1] = factors;
  return {
    ...costs,
    fixed: costs.fixed * fixed,
    weights: costs.weights * weights,
    experts: costs.experts * weights,
    batchGrowth: costs.batchGrowth * batch,
    decodeToken: costs.decodeToken * batch,
    kvByte: costs.kvByte * batch,
    prefillRequest: costs.prefillRequest * prefill,
    prefillToken: costs.prefillToken * prefill,
    attentionPair: costs.attentionPair * prefill,
    ttftFactor,
  };
}

export function calibratedCosts(server: Server, calibration: Calibration): UnitCosts {
  const hundredths: number[] = [];
  for (const group of Object.values(groupsOf(server))) {
    calibration.adjustments[group]?.forEach((value, part) => {
      hundredths[part] = (hundredths[part] ?? 0) + value;
    });
  }
  const factors = hundredths.map((value) => Math.exp(value / 100));
  return stretched(physicalCosts(server, calibration.coefficients, calibration.ttft), factors);
}
