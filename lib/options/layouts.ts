import { expertCountOf } from '../catalog/layer-groups';
import { weightBytes } from '../performance/footprint';
import { kvCopies } from '../performance/kv-layout';
import { BYTES_PER_GB, visibleGbOf } from '../performance/pool';
import { GPUS_PER_MACHINE, type Server } from '../performance/server';
import { splitObstacle } from '../performance/support';

/** Tensor parallelism within one machine. */
const GPU_COUNTS = [1, 2, 4, 8];
const MULTI_MACHINE_COUNTS = [16, 32];

/** Weights that take more of the memory than this leave too little for a useful batch. */
const CRAMPED_SHARE = 0.7;
/** Below this share, twice the GPUs free too little memory to beat two replicas. */
const ROOMY_SHARE = 0.25;

/** The layouts that a competent operator would try for one engine and GPU. `plain` is a server of one GPU. */
export function layoutsOf(plain: Server, gpusAtHand = 0): Server[] {
  const { model, gpu, precision } = plain;
  const on = (gpusPerReplica: number, settings?: Partial<Server>): Server => ({
    ...plain,
    gpusPerReplica,
    ...settings,
  });
  const gpusOfWeights = weightBytes(model, precision).total / (visibleGbOf(plain) * BYTES_PER_GB);
  const weightsShareOn = (gpus: number) => gpusOfWeights / gpus;
  const gainsRoomOn = (gpus: number) => weightsShareOn(gpus / 2) > ROOMY_SHARE;
  const tensorParallel = GPU_COUNTS.map((gpus) => on(gpus));

  // Tensor parallelism repeats a cache that has fewer heads than GPUs. These two store it once.
  const repeating = tensorParallel.filter((server) => kvCopies(server) > 1 && gainsRoomOn(server.gpusPerReplica));
  const contextParallel = repeating.map((server) => ({ ...server, contextRanks: kvCopies(server) }));
  const machines = gpu.fastLinkGpus ? MULTI_MACHINE_COUNTS : [];
  const spreadOver = [...repeating.map((server) => server.gpusPerReplica), ...machines.filter(gainsRoomOn)];
  const dpAttention = expertCountOf(model) ? spreadOver.map((gpus) => on(gpus, { attentionRanks: gpus })) : [];

  // Where the weights crowd fewer GPUs: stages of whole machines, or of the user's cards, such as three.
  const inStages = (gpus: number) =>
    GPU_COUNTS.filter((ranks) => ranks < gpus && gpus % ranks === 0)
      .map((ranks) => on(gpus, { pipelineStages: gpus / ranks }))
      .findLast((server) => !splitObstacle(server)) ?? [];
  const crowded = machines.filter((gpus) => weightsShareOn(gpus / 2) > CRAMPED_SHARE);
  const usualAtHand = GPU_COUNTS.findLast((gpus) => gpus <= gpusAtHand) ?? 0;
  const needsAllAtHand =
    gpusAtHand > usualAtHand && gpusAtHand < 2 * GPUS_PER_MACHINE && weightsShareOn(usualAtHand) > CRAMPED_SHARE;
  const staged = [...crowded, ...(needsAllAtHand ? [gpusAtHand] : [])].flatMap(inStages);

  return [...tensorParallel, ...contextParallel, ...dpAttention, ...crowded.map((gpus) => on(gpus)), ...staged];
}
