import { attentionKindOf } from '../catalog/layer-groups';
import { type KvLayout, kvBytes, kvLayoutOf } from './kv-layout';
import { BYTES_PER_GB, kvPoolBytes, TIGHT_POOL_SHARE, visibleGbOf } from './pool';
import type { Warning } from './reasons';
import type { Server } from './server';
import type { Workload } from './types';

/** Assumed: each GPU's worker needs some host memory, and not all of the rest can be pinned. */
const HOST = { workerGb: 8, pinnableShare: 0.8 };

/** Bytes of the pool. Each attention rank holds the `shared` prefix once. */
export function kvDemand(layout: KvLayout, workload: Workload): { shared: number; perRequest: number } {
  const tokens = workload.inputTokens + workload.outputTokens;
  const perRequest = kvBytes(layout, tokens - workload.inputTokens * workload.sharedPrefixShare);
  return { shared: kvBytes(layout, tokens) - perRequest, perRequest };
}

/** At their last token. A request lives on one attention rank, so it cannot use what the others have spare. */
export function requestsThatFit(server: Server, workload: Workload): number {
  const { shared, perRequest } = kvDemand(kvLayoutOf(server), workload);
  const ranks = server.attentionRanks;
  return ranks * Math.max(0, Math.floor((kvPoolBytes(server) / ranks - shared) / perRequest));
}

const tokensIn = (bytes: number, server: Server, { inputTokens, outputTokens }: Workload): number =>
  Math.floor((bytes / kvBytes(kvLayoutOf(server), inputTokens + outputTokens)) * (inputTokens + outputTokens));

/** One replica's pool, in tokens of requests like this one. */
export const kvPoolTokens = (server: Server, workload: Workload): number =>
  tokensIn(kvPoolBytes(server), server, workload);

/** What a replica may use for offload, with this much host memory beside each GPU. */
export const offloadBytesOf = ({ gpu, gpusPerReplica }: Server, hostGbPerGpu: number | null): number =>
  gpusPerReplica * Math.max(0, (hostGbPerGpu ?? gpu.hostMemoryGb) - HOST.workerGb) * HOST.pinnableShare * BYTES_PER_GB;

/** History in host memory. Every engine stores each GPU's cache as it is, so a repeated one is repeated there too. */
export const offloadTokens = (server: Server, workload: Workload): number =>
  tokensIn(server.offloadBytes, { ...server, draftTokens: 0 }, workload);

/** The longest request that one rank's pool holds. An engine does not start with a longer context. */
export function longestInPoolTokens(server: Server): number {
  const layout = kvLayoutOf(server);
  const pool = kvPoolBytes(server) / server.attentionRanks;
  let fitting = 0;
  for (let step = 2 ** 30; step >= 1; step /= 2) if (kvBytes(layout, fitting + step) <= pool) fitting += step;
  return fitting;
}

/** What to know before trusting the pool of a set-up that was not measured. */
export function memoryWarnings(server: Server): Warning[] {
  const warnings: Warning[] =
    attentionKindOf(server.model) === 'compressed+sparse-index' ? [{ code: 'kv-cache-uncertain' }] : [];
  const poolGb = kvPoolBytes(server) / BYTES_PER_GB;
  if (poolGb === 0 || poolGb >= TIGHT_POOL_SHARE * server.gpusPerReplica * visibleGbOf(server)) return warnings;
  return [...warnings, { code: 'tight-fit', poolGb, longestRequestTokens: longestInPoolTokens(server) }];
}
