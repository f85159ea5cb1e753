import { layersOfKind } from '../catalog/layer-groups';
import { BYTES_PER_VALUE } from '../catalog/precision';
import { kvPrecisionOf } from './footprint';
import { memoryRuleOf } from './pool';
import { type Server, tensorRanksOf } from './server';

const STATE_BYTES_PER_VALUE = 4;

/** The cache of one group of layers, over all of a replica's GPUs. */
interface CacheLayout {
  bytesPerToken: number;
  /** The most tokens of one request that a step reads. */
  readTokens: number;
}

/** What a request takes of the pool: so much a token, so much for each token in the window, and so much in any case. */
interface Claim {
  perToken: number;
  perWindowToken: number;
  fixed: number;
}

export interface KvLayout {
  caches: CacheLayout[];
  /** One request's linear-attention state, whatever its length. */
  stateBytes: number;
  windowTokens: number;
  /** One for each part of the pool, scaled up to the whole. The part that fills first is the limit. */
  claims: Claim[];
}

/** Tensor parallelism repeats KV heads once each GPU has one, and a latent cache is one head. Context ranks undo it. */
const copiesOf = (heads: number | undefined, server: Server): number =>
  Math.max(1, tensorRanksOf(server) / server.contextRanks / (heads ?? 1));

/** Of the cache that is repeated most. */
export const kvCopies = (server: Server): number =>
  Math.max(1, ...server.model.layerGroups.map(({ cache }) => (cache ? copiesOf(cache.heads, server) : 1)));

const modelRuleOf = (server: Server) => memoryRuleOf(server).byModel?.[server.model.id] ?? {};

function claimsOf(server: Server, needed: Claim): Claim[] {
  const { split } = memoryRuleOf(server);
  // While it runs, a request keeps one more linear state for each draft token.
  const states = needed.fixed * ((split?.stateSlotsPerRequest ?? 1) + server.draftTokens);
  if (!split) return [{ ...needed, fixed: states }];
  const { windowRatio } = modelRuleOf(server);
  const stateRatio = needed.fixed ? split.stateRatio : 0;
  const perToken = (needed.perToken + (windowRatio ?? 1) * needed.perWindowToken) * (1 + stateRatio);
  const claims = [{ perToken, perWindowToken: 0, fixed: 0 }];
  if (windowRatio) claims.push({ perToken: 0, perWindowToken: perToken / windowRatio, fixed: 0 });
  if (stateRatio) claims.push({ perToken: 0, perWindowToken: 0, fixed: (states * (1 + stateRatio)) / stateRatio });
  return claims;
}

export function kvLayoutOf(server: Server): KvLayout {
  const { model } = server;
  const { indexerLayers, cacheFactor = 1, stateBytesPerValue = STATE_BYTES_PER_VALUE } = modelRuleOf(server);
  const precision = kvPrecisionOf(server);
  // A draft caches as much as one more layer of attention.
  const withDraft = server.draftTokens ? 1 + 1 / Math.min(model.layers, layersOfKind(model, 'attention', 'latent')) : 1;
  const caches: CacheLayout[] = [];
  const needed: Claim = { perToken: 0, perWindowToken: 0, fixed: 0 };
  let windowTokens = 0;
  for (const { kind, layers, cache, stateElements = 0 } of model.layerGroups) {
    needed.fixed += layers * stateElements * stateBytesPerValue;
    if (!cache) continue;
    const { elements, heads, bytes, tokensPerEntry = 1 } = cache;
    const entryBytes = bytes?.[precision] ?? elements * BYTES_PER_VALUE[precision];
    const layerBytes = (entryBytes / tokensPerEntry) * copiesOf(heads, server);
    const isIndexer = kind === 'indexer';
    caches.push({
      bytesPerToken: layers * layerBytes,
      readTokens: cache.readTokens ?? cache.windowTokens ?? Infinity,
    });
    const heldLayers = ((isIndexer && indexerLayers) || layers) * withDraft * cacheFactor;
    needed[cache.windowTokens ? 'perWindowToken' : 'perToken'] += heldLayers * layerBytes;
    windowTokens = Math.max(windowTokens, cache.windowTokens ?? 0);
  }
  return { caches, stateBytes: needed.fixed, windowTokens, claims: claimsOf(server, needed) };
}

/** What one request of this many tokens takes of the pool. */
export function kvBytes({ claims, windowTokens }: KvLayout, tokens: number): number {
  let bytes = 0;
  for (const { perToken, perWindowToken, fixed } of claims) {
    bytes = Math.max(bytes, perToken * tokens + perWindowToken * Math.min(tokens, windowTokens) + fixed);
  }
  return bytes;
}
