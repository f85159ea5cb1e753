import supportFile from '../../data/engine-support.json';
import { oncePer } from '../base/cache';
import { formatNumber } from '../base/format';
import type { EngineSupport } from '../catalog/engine-support-schema';
import { PRECISIONS, precisionName } from '../catalog/precision';
import type { Model } from '../catalog/schema';
import { weightBytes } from './footprint';
import { headsSplitOver, leastGpus } from './memory';
import { BYTES_PER_GB, visibleGbOf } from './pool';
import { type Setup, type Unavailable, unavailable, type Warning, type Workload } from './types';

const ENGINE_SUPPORT: Record<string, EngineSupport | undefined> = supportFile.engines;

function isListed(list: 'lacks' | 'unconfirmed', { model, engine, gpu, precision }: Setup): boolean {
  const format = precision === 'fp4' && model.nativeFormat === 'mxfp4' ? 'mxfp4' : precision;
  return ENGINE_SUPPORT[engine.id]?.[list][format]?.includes(gpu.architecture) ?? false;
}

const lacksSparseKernels = ({ model, engine, gpu }: Setup): boolean =>
  model.attentionKind.endsWith('sparse-index') &&
  (ENGINE_SUPPORT[engine.id]?.lacks.sparseAttention?.includes(gpu.architecture) ?? false);

/** Sparse attention over plain KV heads has a Triton fallback. Over a latent or compressed cache it has none. */
const hasSparseFallback = ({ model }: Setup): boolean => model.attentionKind.startsWith('GQA');

/** Why no workload could run on this set-up. */
export function setupObstacle(setup: Setup): Unavailable | null {
  const { model, engine, gpu, gpusPerReplica, precision } = setup;
  if (engine.nvidiaOnly && gpu.vendor !== 'NVIDIA') {
    return unavailable('gpu-unsupported', `${engine.name} runs on NVIDIA GPUs only.`);
  }
  if (lacksSparseKernels(setup) && !hasSparseFallback(setup)) {
    return unavailable(
      'attention-unsupported',
      `${engine.name} cannot run the sparse attention of ${model.name} on ${gpu.architecture} GPUs.`,
    );
  }
  if (isListed('lacks', setup)) {
    return unavailable(
      'precision-unsupported',
      `${engine.name} does not run ${precisionName(precision)} weights on the ${gpu.name}.`,
    );
  }
  if (!headsSplitOver(model, gpusPerReplica)) {
    return unavailable(
      'heads-do-not-split',
      `${model.attentionHeads} attention heads and ${model.kvHeads} KV heads do not split evenly over ${gpusPerReplica} GPUs.`,
    );
  }
  return null;
}

export function contextObstacle({ model }: Setup, { inputTokens, outputTokens }: Workload): Unavailable | null {
  if (inputTokens + outputTokens <= model.maxContextTokens) return null;
  return unavailable(
    'context-too-long',
    `A request of ${formatNumber(inputTokens + outputTokens)} tokens is longer than the ` +
      `${formatNumber(model.maxContextTokens)} that ${model.name} takes.`,
  );
}

/** Remembered and plainly rounded, because a plan words hundreds of these. */
const weightsGbOf = oncePer((model: Model) =>
  Object.fromEntries(PRECISIONS.map((each) => [each, Math.round(weightBytes(model, each).total / BYTES_PER_GB)])),
);

export function doesNotFit(setup: Setup, workload: Workload): Unavailable {
  const { model, gpusPerReplica, precision } = setup;
  const least = leastGpus(setup, workload);
  const weightsGb = weightsGbOf(model)[precision];
  return unavailable(
    'does-not-fit',
    `${weightsGb} GB of weights, the engine's reserve and one request's KV cache do not fit in ` +
      `${Math.round(gpusPerReplica * visibleGbOf(setup))} GB. ` +
      (least === null
        ? 'No number of these GPUs is enough.'
        : `It needs at least ${least} GPU${least > 1 ? 's' : ''}.`),
  );
}

/** What to know before trusting an estimate for this precision on this GPU. */
export function supportWarnings(setup: Setup): Warning[] {
  const { engine, gpu, precision } = setup;
  const name = precisionName(precision);
  const warnings: Warning[] = [];
  if (isListed('unconfirmed', setup)) {
    warnings.push({
      code: 'support-unconfirmed',
      message: `The ${engine.name} documentation does not say whether ${name} runs on the ${gpu.name}.`,
    });
  }
  if (lacksSparseKernels(setup)) {
    warnings.push({
      code: 'sparse-fallback',
      message: `No ${engine.name} recipe runs this model on ${gpu.architecture} GPUs, where its sparse attention has only a fallback kernel.`,
    });
  }
  if (precision !== 'int4' && !gpu.tflops[precision]) {
    warnings.push({
      code: 'weight-only',
      message: `The ${gpu.name} has no ${name} units: the weights take less memory, but compute runs in 16 bits.`,
    });
  }
  return warnings;
}
