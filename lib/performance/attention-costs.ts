import { headDimOf } from '../catalog/layer-groups';
import type { LayerGroup } from '../catalog/model-schema';
import type { Coefficients } from './calibration';
import { type Server, tensorRanksOf } from './server';

/** Seconds for one new token to attend to one earlier token, in all the layers of one group. */
export interface PairCost {
  /** How far back it looks. */
  reachTokens: number;
  prefill: number;
  decode: number;
}

/** Sparse kernels pad a GPU's heads up to this many, so tensor parallelism barely speeds them up. */
const SPARSE_KERNEL_HEADS = 64;

function pairCostOf({ kind, layers, cache, indexHeads = 0 }: LayerGroup, server: Server, k: Coefficients) {
  if (!cache) return [];
  const { model, gpu, attentionRanks } = server;
  const entries = layers / (cache.tokensPerEntry ?? 1) / attentionRanks;
  const reachTokens = cache.readTokens ?? cache.windowTokens ?? Infinity;
  if (kind === 'indexer') {
    // Every GPU of a rank scores all earlier tokens, and then picks the best.
    const scoring = (2 * indexHeads * cache.elements) / ((gpu.tflops.fp8 ?? gpu.tflops.bf16) * 1e12);
    const seconds = entries * (k.indexFactor * scoring + k.indexBytesPerPair / (gpu.bandwidthGbPerS * 1e9));
    return { reachTokens, prefill: seconds, decode: seconds };
  }
  const heads = model.attentionHeads / tensorRanksOf(server);
  const secondsAt = (headCount: number, width: number) => (entries * 4 * headCount * width) / (gpu.tflops.bf16 * 1e12);
  const headDim = cache.headDim ?? headDimOf(model);
  // Decoding works on a latent entry as it is stored. So does sparse prefill, while dense prefill unpacks it into heads.
  const storedWidth = kind === 'latent' ? cache.elements : headDim;
  const prefill =
    kind === 'latent' && cache.readTokens
      ? k.sparseAttentionFactor * secondsAt(Math.max(heads, SPARSE_KERNEL_HEADS), storedWidth)
      : k.attentionFactor * secondsAt(heads, headDim);
  return { reachTokens, prefill, decode: k.decodeAttentionFactor * secondsAt(heads, storedWidth) };
}

/** With the work spread evenly over the attention ranks. */
export const pairCostsOf = (server: Server, k: Coefficients): PairCost[] =>
  server.model.layerGroups.flatMap((group) => pairCostOf(group, server, k));
