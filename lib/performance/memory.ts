import type { KvPrecision } from '../catalog/precision';
import type { Model } from '../catalog/schema';
import { type KvLayout, kvBytes, kvCopies, kvLayoutOf, kvPrecisionOf, weightBytes } from './footprint';
import type { Setup, Workload } from './types';

/** GPU makers count memory in binary units: an "80 GB" H100 holds about 80 x 2^30 bytes. */
export const BYTES_PER_GB = 2 ** 30;
/** What vLLM leaves unused by default. */
const UNUSED_SHARE = 0.08;
/** Assumed, for activations and CUDA graphs. */
const WORKSPACE_GB_PER_GPU = 2;
const GPU_COUNTS = [1, 2, 4, 8, 16, 32, 64];

/** One replica's memory. When the weights fit, weights, reserve and pool add up to the total. */
export interface MemoryFit {
  totalGb: number;
  weightsGb: number;
  reserveGb: number;
  /** What is left for the KV cache. 0 when nothing is. */
  kvPoolGb: number;
  /** The shared prefix, which the pool holds once. */
  sharedPrefixGb: number;
  /** What each request adds by its last token. */
  kvPerRequestGb: number;
  kvPrecision: KvPrecision;
  /** How many times tensor parallelism repeats the cache. Already counted in the figures above. */
  kvCopies: number;
  maxConcurrentRequests: number;
  /** There is room for one request at least. */
  fits: boolean;
  /** The smallest power of two that fits and that the heads split over. Null if none up to 64 does. */
  leastGpus: number | null;
}

const reserveGbOf = ({ gpu, gpusPerReplica }: Setup): number =>
  gpusPerReplica * (gpu.memoryGb * UNUSED_SHARE + WORKSPACE_GB_PER_GPU);

export function kvPoolBytes(setup: Setup): number {
  const usableGb = setup.gpusPerReplica * setup.gpu.memoryGb - reserveGbOf(setup);
  return Math.max(0, usableGb * BYTES_PER_GB - weightBytes(setup.model, setup.precision).total);
}

export function kvDemand(layout: KvLayout, workload: Workload): { shared: number; perRequest: number } {
  const tokens = workload.inputTokens + workload.outputTokens;
  const perRequest = kvBytes(layout, tokens - workload.inputTokens * workload.sharedPrefixShare);
  return { shared: kvBytes(layout, tokens) - perRequest, perRequest };
}

function requestsThatFit(setup: Setup, workload: Workload): number {
  const { shared, perRequest } = kvDemand(kvLayoutOf(setup), workload);
  return Math.max(0, Math.floor((kvPoolBytes(setup) - shared) / perRequest));
}

/** One replica's pool, in tokens of requests like this one. */
export function kvPoolTokens(setup: Setup, { inputTokens, outputTokens }: Workload): number {
  const tokens = inputTokens + outputTokens;
  return Math.floor((kvPoolBytes(setup) / kvBytes(kvLayoutOf(setup), tokens)) * tokens);
}

/** The value of the engine's memory flag that the plan assumes. */
export const memoryFractionOf = (_setup: Setup): number => 1 - UNUSED_SHARE;

export function headsSplitOver({ attentionHeads, kvHeads }: Model, gpus: number): boolean {
  return attentionHeads % gpus === 0 && (kvHeads % gpus === 0 || gpus % kvHeads === 0);
}

export function leastGpus(setup: Setup, workload: Workload): number | null {
  const fitsOn = (gpusPerReplica: number) =>
    headsSplitOver(setup.model, gpusPerReplica) && requestsThatFit({ ...setup, gpusPerReplica }, workload) >= 1;
  return GPU_COUNTS.find(fitsOn) ?? null;
}

export function memoryFit(setup: Setup, workload: Workload): MemoryFit {
  const { shared, perRequest } = kvDemand(kvLayoutOf(setup), workload);
  const maxConcurrentRequests = requestsThatFit(setup, workload);
  return {
    totalGb: setup.gpusPerReplica * setup.gpu.memoryGb,
    weightsGb: weightBytes(setup.model, setup.precision).total / BYTES_PER_GB,
    reserveGb: reserveGbOf(setup),
    kvPoolGb: kvPoolBytes(setup) / BYTES_PER_GB,
    sharedPrefixGb: shared / BYTES_PER_GB,
    kvPerRequestGb: perRequest / BYTES_PER_GB,
    kvPrecision: kvPrecisionOf(setup),
    kvCopies: kvCopies(setup),
    maxConcurrentRequests,
    fits: maxConcurrentRequests >= 1,
    leastGpus: leastGpus(setup, workload),
  };
}
