import type { KvPrecision } from '../catalog/precision';
import { kvPrecisionOf, loadedWeightBytes } from '../performance/footprint';
import { kvBytes, kvCopies, kvLayoutOf } from '../performance/kv-layout';
import { kvDemand, requestsThatFit } from '../performance/memory';
import { BYTES_PER_GB, kvPoolBytes, visibleGbOf } from '../performance/pool';
import type { Server } from '../performance/server';
import { splitObstacle } from '../performance/support';
import type { Workload } from '../performance/types';

const GPU_COUNTS = [1, 2, 4, 8, 16, 32, 64];

/** Where one replica's memory goes. When the weights fit, weights, reserve and pool add up to the total. */
export interface MemoryFit {
  /** What the driver offers, which is less than the GPUs' advertised size. */
  totalGb: number;
  weightsGb: number;
  reserveGb: number;
  /** What is left for the KV cache. 0 when nothing is. */
  kvPoolGb: number;
  /** The shared prefix, which the pool of each attention rank holds once. */
  sharedPrefixGb: number;
  /** What each request adds by its last token. */
  kvPerRequestGb: number;
  kvPrecision: KvPrecision;
  /** How many times tensor parallelism repeats the cache. Already counted in the figures above. */
  kvCopies: number;
  maxConcurrentRequests: number;
  /** There is room for one request at least. */
  fits: boolean;
  leastGpus: number | null;
}

/** The smallest power of two that holds the request, by tensor parallelism or DP attention. Null if none up to 64 does. */
export function leastGpus(server: Server, requestTokens: number): number | null {
  const fitsOn = (gpusPerReplica: number) => {
    const attentionRanks = server.attentionRanks > 1 ? gpusPerReplica : 1;
    const resized = { ...server, gpusPerReplica, attentionRanks, contextRanks: 1, pipelineStages: 1 };
    const requestBytes = kvBytes(kvLayoutOf(resized), requestTokens);
    return requestBytes <= kvPoolBytes(resized) / attentionRanks && !splitObstacle(resized);
  };
  return GPU_COUNTS.find(fitsOn) ?? null;
}

export function memoryFit(server: Server, workload: Workload): MemoryFit {
  const { shared, perRequest } = kvDemand(kvLayoutOf(server), workload);
  const maxConcurrentRequests = requestsThatFit(server, workload);
  const totalGb = server.gpusPerReplica * visibleGbOf(server);
  const weightsGb = loadedWeightBytes(server) / BYTES_PER_GB;
  const kvPoolGb = kvPoolBytes(server) / BYTES_PER_GB;
  return {
    totalGb,
    weightsGb,
    reserveGb: Math.max(0, totalGb - weightsGb - kvPoolGb),
    kvPoolGb,
    sharedPrefixGb: shared / BYTES_PER_GB,
    kvPerRequestGb: perRequest / BYTES_PER_GB,
    kvPrecision: kvPrecisionOf(server),
    kvCopies: kvCopies(server),
    maxConcurrentRequests,
    fits: maxConcurrentRequests >= 1,
    leastGpus: leastGpus(server, workload.inputTokens + workload.outputTokens),
  };
}
