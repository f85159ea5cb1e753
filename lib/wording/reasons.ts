import { leastGpus } from '../analysis/memory-fit';
import { formatCount, formatNumber } from '../base/format';
import { toDigits } from '../base/statistics';
import { sourceById } from '../catalog/catalog';
import { expertCountOf, mainCacheOf } from '../catalog/layer-groups';
import { precisionName } from '../catalog/precision';
import { weightBytes } from '../performance/footprint';
import { BYTES_PER_GB, visibleGbOf } from '../performance/pool';
import type { Reason, Technique, Warning } from '../performance/reasons';
import { type Server, tensorRanksOf } from '../performance/server';
import type { TtftPercentile } from '../performance/types';

const ttftName = (percentile: TtftPercentile) => (percentile === 'typical' ? 'TTFT' : `p${percentile} TTFT`);

const TECHNIQUES: Record<Technique, string> = {
  'dp-attention': 'DP attention',
  'context-parallel': 'this context parallelism',
  'pipeline-parallel': 'this many pipeline stages',
  speculation: 'speculative decoding in this layout',
  offload: 'offload to host memory',
};

const times = (factor: number) => `${formatNumber(toDigits(factor, 2))} times`;

function describeMisfit(server: Server, requestTokens: number): string {
  const weightsGb = Math.round(weightBytes(server.model, server.precision).total / BYTES_PER_GB);
  const totalGb = Math.round(server.gpusPerReplica * visibleGbOf(server));
  const least = leastGpus(server, requestTokens);
  const remedy = least ? `It needs at least ${formatCount(least, 'GPU')}.` : 'No number of these GPUs is enough.';
  return `${weightsGb} GB of weights, the engine's reserve and one request's KV cache do not fit in ${totalGb} GB. ${remedy}`;
}

export function describeReason(reason: Reason, server: Server): string {
  const { model, engine, gpu, gpusPerReplica, precision } = server;
  switch (reason.code) {
    case 'gpu-unsupported':
      return `${engine.name} runs on NVIDIA GPUs only.`;
    case 'non-nvidia':
      return 'It runs only on NVIDIA GPUs, and you need other hardware.';
    case 'attention-unsupported':
      return `${engine.name} cannot run the sparse attention of ${model.name} on ${gpu.architecture} GPUs.`;
    case 'precision-unsupported':
      return `${engine.name} does not run ${precisionName(precision)} weights on the ${gpu.name}.`;
    case 'technique-unsupported':
      return `${engine.name} cannot run ${model.name} with ${TECHNIQUES[reason.technique]} on the ${gpu.name}.`;
    case 'heads-do-not-split': {
      const kvHeads = mainCacheOf(model)?.heads;
      return `${model.attentionHeads} attention heads${kvHeads ? ` and ${formatCount(kvHeads, 'KV head')}` : ''} do not split evenly over ${tensorRanksOf(server)} GPUs.`;
    }
    case 'experts-do-not-split':
      return `Its ${expertCountOf(model)} experts must stay whole, and do not split evenly over ${gpusPerReplica / server.pipelineStages} GPUs.`;
    case 'blocks-do-not-split':
      return `Its ${precisionName(precision)} weights are quantised in blocks of ${model.blockSizes?.[precision]} columns, and a layer ${formatNumber(reason.width)} wide does not split into whole blocks over ${reason.gpus} GPUs.`;
    case 'context-too-long':
      return `A request of ${formatNumber(reason.requestTokens)} tokens is longer than the ${formatNumber(model.maxContextTokens)} that ${model.name} takes.`;
    case 'does-not-fit':
      return describeMisfit(server, reason.requestTokens);
    case 'starts-too-late':
      return 'Its build and load would take until past the deadline.';
    case 'not-measured':
      return reason.pinnedSource
        ? `Not measured by the pinned source, ${sourceById(reason.pinnedSource).name}.`
        : `${engine.name} is never estimated. Add a run of your own with this set-up.`;
    case 'load-not-measured':
      return `Known only from ${formatNumber(reason.fromConcurrency)} to ${formatNumber(reason.toConcurrency)} concurrent.`;
    case 'target-missed':
      if (reason.bestTtftMs) return `Its best ${ttftName(reason.percentile)} is ${formatNumber(reason.bestTtftMs)} ms.`;
      if (reason.bestTokPerS) return `Its best speed is ${formatNumber(reason.bestTokPerS)} tokens/s per user.`;
      return 'No load meets the TTFT limit and the speed at once.';
  }
}

export function describeWarning(warning: Warning, server: Server): string {
  const { model, engine, gpu, precision } = server;
  switch (warning.code) {
    case 'support-unconfirmed':
      return `The ${engine.name} documentation does not say whether ${precisionName(precision)} runs on the ${gpu.name}.`;
    case 'sparse-fallback':
      return `No ${engine.name} recipe runs this model on ${gpu.architecture} GPUs, where its sparse attention has only a fallback kernel.`;
    case 'weight-only':
      return `The ${gpu.name} has no ${precisionName(precision)} units: the weights take less memory, but compute runs in 16 bits.`;
    case 'kv-cache-uncertain':
      return 'Start-up logs of this architecture differ by several times in how many tokens the KV cache holds. Check yours.';
    case 'multi-node':
      return 'This replica spans machines, and assumes a 400 Gb/s network link for each GPU.';
    case 'ttft-unchecked':
      return 'Your curve has no TTFT, so the TTFT limit was not checked.';
    case 'tight-fit': {
      const longest = warning.longestRequestTokens;
      const context = `Keep the context under ${formatNumber(longest - (longest % (longest < 2000 ? 1 : 1000)))} tokens, and check`;
      return `This is a tight fit, with about ${formatNumber(toDigits(warning.poolGb, 2))} GB left for the KV cache. ${longest < model.maxContextTokens ? context : 'Check'} that it starts.`;
    }
    case 'beyond-measured-prompts':
      return warning.longestTokens
        ? `The longest prompt measured for this kind of model is ${formatNumber(warning.longestTokens)} tokens. Past it, the range may be too narrow.`
        : 'No model with this kind of attention was measured, so the range may be too narrow.';
    case 'exceeds-hardware-limit':
      return `This curve reports ${formatNumber(warning.claimedTokPerS)} tokens/s for one stream, but memory bandwidth allows about ${formatNumber(warning.limitTokPerS)} without speculative decoding. Do not budget on it until you have measured it.`;
    case 'slowed-like-yours':
      return `Your own runs miss your target, with ${times(warning.timeFactor)} the time per token and ${times(warning.ttftFactor)} the TTFT that we expected of them. This set-up is taken to fall as far short.`;
    case 'measured-but-doubted':
      return `This was measured, though we would have ruled it out. ${describeReason(warning.doubt, server)}`;
  }
}

/** A set-up's warnings, each with its sentence. */
export const wordedWarnings = ({ warnings, server }: { warnings: readonly Warning[]; server: Server }) =>
  warnings.map((warning) => ({ code: warning.code, message: describeWarning(warning, server) }));

export const describeRuledOut = (ruledOut: Reason & { server: Server }): string =>
  describeReason(ruledOut, ruledOut.server);
