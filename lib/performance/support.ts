import supportFile from '../../data/engine-support.json';
import type { EngineSupport } from '../catalog/engine-support-schema';
import { headsSplitOver } from './memory';
import { type Unavailable, unavailable, type Warning } from './reasons';
import type { Server } from './server';
import type { Workload } from './types';

const ENGINE_SUPPORT: Record<string, EngineSupport | undefined> = supportFile.engines;

function isListed(list: 'lacks' | 'unconfirmed', { model, engine, gpu, precision }: Server): boolean {
  const format = precision === 'fp4' && model.nativeFormat === 'mxfp4' ? 'mxfp4' : precision;
  return ENGINE_SUPPORT[engine.id]?.[list][format]?.includes(gpu.architecture) ?? false;
}

const lacksSparseKernels = ({ model, engine, gpu }: Server): boolean =>
  model.attentionKind.endsWith('sparse-index') &&
  (ENGINE_SUPPORT[engine.id]?.lacks.sparseAttention?.includes(gpu.architecture) ?? false);

/** Sparse attention over plain KV heads has a Triton fallback. Over a latent or compressed cache it has none. */
const hasSparseFallback = ({ model }: Server): boolean => model.attentionKind.startsWith('GQA');

/** Why no workload could run on this server. */
export function serverObstacle(server: Server): Unavailable | null {
  if (server.engine.nvidiaOnly && server.gpu.vendor !== 'NVIDIA') return unavailable({ code: 'gpu-unsupported' });
  if (lacksSparseKernels(server) && !hasSparseFallback(server)) return unavailable({ code: 'attention-unsupported' });
  if (isListed('lacks', server)) return unavailable({ code: 'precision-unsupported' });
  if (!headsSplitOver(server.model, server.gpusPerReplica)) return unavailable({ code: 'heads-do-not-split' });
  return null;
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
  if (isListed('unconfirmed', server)) warnings.push({ code: 'support-unconfirmed' });
  if (lacksSparseKernels(server)) warnings.push({ code: 'sparse-fallback' });
  if (precision !== 'int4' && !gpu.tflops[precision]) warnings.push({ code: 'weight-only' });
  return warnings;
}
