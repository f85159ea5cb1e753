import type { Model } from '../catalog/schema';
import { type Calibration, type Coefficients, groupsOf, type TtftCoefficients } from './calibration';
import { expertLayersOf, type KvLayout, kvLayoutOf, weightBytes } from './footprint';
import { maxTokPerSPerStream } from './hardware-limit';
import { kvPoolBytes } from './memory';
import type { Setup } from './types';

export const GPUS_PER_MACHINE = 8;
/** Assumed: PCIe 4 for a GPU that lists no link, and a 400 Gb/s network between machines. */
const DEFAULT_LINK_GB_PER_S = 32;
const NETWORK_GB_PER_S = 50;
const ACTIVATION_BYTES = 2;
const MICROSECOND = 1e-6;

/** What each kind of work takes on one replica, in seconds, whatever the workload. */
export interface UnitCosts {
  model: Model;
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
  ttft: TtftCoefficients;
  ttftFactor: number;
}

function linkBytesPerS({ gpu, gpusPerReplica }: Setup): number {
  const linkGbPerS = gpu.interconnectGbPerS ?? DEFAULT_LINK_GB_PER_S;
  return (gpusPerReplica > GPUS_PER_MACHINE ? Math.min(linkGbPerS, NETWORK_GB_PER_S) : linkGbPerS) * 1e9;
}

/** The physical model. Every cost is linear in the coefficients, which the fit relies on. */
export function physicalCosts(setup: Setup, k: Coefficients, ttft: TtftCoefficients): UnitCosts {
  const { model, gpu, gpusPerReplica: gpus, precision } = setup;
  const { layers, hiddenSize } = model;
  const weights = weightBytes(model, precision);
  const bytesPerS = gpus * gpu.bandwidthGbPerS * 1e9;
  // A format that the GPU has no units for is unpacked and computed in 16 bits.
  const flopsPerS = gpus * ((precision === 'int4' ? undefined : gpu.tflops[precision]) ?? gpu.tflops.bf16) * 1e12;
  const compute = (2 * model.activeParamsB * 1e9) / flopsPerS;
  // Every GPU passes over each token's activations, and sends them in two ring all-reduces a layer.
  const activationBytes = layers * hiddenSize * ACTIVATION_BYTES;
  const activations = activationBytes / (gpu.bandwidthGbPerS * 1e9);
  const routing = (expertLayersOf(model) * (model.expertsPerToken ?? 0) * activations) / layers;
  const link = (4 * activationBytes * (gpus - 1)) / gpus / linkBytesPerS(setup);
  const token =
    k.computeFactor * compute + k.linkFactor * link + k.activationPasses * activations + k.routingPasses * routing;
  const headDim = model.headDim ?? model.vHeadDim ?? hiddenSize / model.attentionHeads;
  return {
    model,
    kv: kvLayoutOf(setup),
    kvPoolBytes: kvPoolBytes(setup),
    fixed:
      (layers * (k.layerUs + k.allReduceUs * Math.log2(gpus)) +
        expertLayersOf(model) * k.expertLayerUs +
        k.stepUs +
        k.specialUs * (model.linearLayers + (model.kvLoraRank ? layers : 0)) +
        k.indexUs * (model.indexTopK ? layers : 0)) *
      MICROSECOND,
    weights: (k.weightReadFactor * weights.everyStep) / bytesPerS,
    experts: (k.expertReadFactor * weights.experts) / bytesPerS,
    batchGrowth: (layers * k.batchGrowthUs + expertLayersOf(model) * k.expertGrowthUs) * MICROSECOND,
    decodeToken: token + k.sequenceUs * MICROSECOND,
    kvByte: k.kvReadFactor / bytesPerS,
    prefillRequest: layers * k.prefillLayerUs * MICROSECOND,
    prefillToken: token,
    attentionPair: (k.attentionFactor * 4 * model.attentionHeads * headDim) / (gpus * gpu.tflops.bf16 * 1e12),
    floor: 1 / maxTokPerSPerStream(setup),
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

export function calibratedCosts(setup: Setup, calibration: Calibration): UnitCosts {
  const hundredths: number[] = [];
  for (const group of Object.values(groupsOf(setup))) {
    calibration.adjustments[group]?.forEach((value, part) => {
      hundredths[part] = (hundredths[part] ?? 0) + value;
    });
  }
  const factors = hundredths.map((value) => Math.exp(value / 100));
  return stretched(physicalCosts(setup, calibration.coefficients, calibration.ttft), factors);
}
