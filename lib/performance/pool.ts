import rules from '../../data/engine-memory.json';
import fittedReserve from '../../data/memory-reserve.json';
import type { EngineMemory } from '../catalog/engine-memory-schema';
import { layersOfKind } from '../catalog/layer-groups';
import { loadedWeightBytes, weightBytes } from './footprint';
import type { Server } from './server';

/** GPU makers count memory in binary units: an "80 GB" H100 holds about 80 x 2^30 bytes. */
export const BYTES_PER_GB = 2 ** 30;

/** What an engine uses on each GPU besides weights and cache. `npm run calibrate` fits it to start-up logs. */
export interface Reserve {
  /** The CUDA context, libraries and activations. */
  runtimeGb: number;
  /** All-reduce buffers, where GPUs work together over NVLink or its like. */
  fastLinkGb: number;
  /** Sampling a full batch over the whole vocabulary. */
  bytesPerLogit: number;
}

export const RESERVE: Reserve = fittedReserve;

const RULES = rules as Record<string, EngineMemory> & { vllm: EngineMemory };

/** An engine with no rule of its own is sized as vLLM is. */
export const memoryRuleOf = ({ engine }: Server): EngineMemory => RULES[engine.id] ?? RULES.vllm;

export const visibleGbOf = ({ gpu }: Server): number => gpu.visibleMemoryGb ?? gpu.memoryGb;

/** With a smaller share of memory than this in the pool, a small error in the reserve is a large one in the pool. */
export const TIGHT_POOL_SHARE = 0.1;

/** The value of the engine's memory flag that the plan assumes: its default, raised if that leaves the pool tight. */
export function memoryFractionOf(server: Server): number {
  const rule = server.memoryFraction ?? memoryRuleOf(server).defaultFraction;
  if (typeof rule === 'number') return rule;
  const { model, gpusPerReplica } = server;
  const visibleGb = visibleGbOf(server);
  let reservedMb = rule.baseMb + rule.mbPerGpu * gpusPerReplica;
  const band = rule.bands.findLast(({ fromGb }) => visibleGb >= fromGb);
  if (band) {
    reservedMb +=
      rule.mbPerPrefillToken * band.prefillTokens +
      rule.mbPerDecodeRequest * (gpusPerReplica < 4 ? band.decodeBatch : band.decodeBatchFrom4Gpus) +
      (layersOfKind(model, 'latent') ? rule.latentPrefillGraphsMb : band.prefillGraphsMb);
  }
  const wanted = loadedWeightBytes(server) / BYTES_PER_GB / gpusPerReplica / visibleGb + TIGHT_POOL_SHARE;
  const fraction = Math.max(1 - reservedMb / 1024 / visibleGb, Math.min(wanted, rule.highestFraction ?? 0));
  return Math.round(1000 * fraction) / 1000;
}

/** The batch that vLLM makes room for by default. */
const sampledRequestsOf = (server: Server): number =>
  visibleGbOf(server) >= 70 && server.gpu.architecture !== 'Ampere' ? 1024 : 256;

/** One replica's KV pool, by its engine's rule. It is linear in the reserve until it reaches 0, which the fit relies on. */
export function kvPoolBytes(server: Server, reserve = RESERVE): number {
  const { model, gpu, pipelineStages } = server;
  const rule = memoryRuleOf(server);
  // The fullest pipeline stage sets the limit: it has the most layers, and may have the embeddings or the output head.
  const gpus = server.gpusPerReplica / pipelineStages;
  const layerShare = Math.ceil(model.layers / pipelineStages) / model.layers;
  const unevenBytes = layerShare < 0.5 ? (1 - 2 * layerShare) * weightBytes(model, server.precision).head : 0;
  const hasFastLink = server.gpusPerReplica > 1 && gpu.fastLinkGpus !== undefined;
  const visible = gpus * visibleGbOf(server) * BYTES_PER_GB;
  const runtime = gpus * (reserve.runtimeGb + (hasFastLink ? reserve.fastLinkGb : 0)) * BYTES_PER_GB;
  const sampling = gpus * reserve.bytesPerLogit * sampledRequestsOf(server) * model.vocabSize;
  const encoderGb = model.hasVisionEncoder ? server.attentionRanks * (rule.visionEncoderGb ?? 0) : 0;
  const weights = layerShare * loadedWeightBytes(server) + unevenBytes + encoderGb * BYTES_PER_GB;
  const fraction = memoryFractionOf(server);
  const pools = {
    everything: fraction * visible - runtime - sampling - weights,
    'weights-and-pool': fraction * (visible - runtime) - weights,
    'what-is-left': fraction * (visible - runtime - sampling - weights),
  };
  return Math.max(0, pools[rule.fractionOf]) / layerShare;
}
