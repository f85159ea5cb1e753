import { formatCount, formatDate, formatNumber } from '../base/format';
import type { Money } from '../base/money';
import { sourceById } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import type { Option, SizedOption } from '../options/pricing';
import { isOwn } from '../performance/choose-curve';
import type { Server, Split } from '../performance/server';

function describeSplit({ prefillGpus, decodeGpus, decodeWorkers = 1, dpAttention }: Split): string {
  const decode = decodeWorkers > 1 ? `${decodeWorkers} × ${formatNumber(decodeGpus / decodeWorkers)}` : decodeGpus;
  return `split into ${prefillGpus} prefill + ${decode} decode${dpAttention ? ', DP attention' : ''}`;
}

/** The most GPUs in one machine, where they have no fast link that says otherwise. */
const GPUS_PER_MACHINE = 8;

/** What a replica uses beyond plain tensor parallelism: "2 machines", "DP attention", "CPU offload". */
export function techniquesOf(server: Server): string[] {
  const { gpu, gpusPerReplica, split, attentionRanks, contextRanks, pipelineStages, draftTokens, offloadBytes } =
    server;
  const machines = Math.ceil(gpusPerReplica / Math.max(GPUS_PER_MACHINE, gpu.fastLinkGpus ?? 0));
  return [
    split ? describeSplit(split) : machines > 1 && `${machines} machines`,
    attentionRanks > 1 && 'DP attention',
    contextRanks > 1 && 'context parallelism',
    pipelineStages > 1 && `${pipelineStages} pipeline stages`,
    draftTokens > 0 && 'speculative decoding',
    offloadBytes > 0 && 'CPU offload',
  ].flatMap((technique) => technique || []);
}

/** "8 × H200 SXM, DP attention". */
export const describeReplica = (server: Server): string =>
  [`${server.gpusPerReplica} × ${server.gpu.name}`, ...techniquesOf(server)].join(', ');

/** "2 × H200 SXM": every GPU in use. Split prefill is named, because it takes more than an engine's flags. */
export const describeFleet = ({ server, replicas }: SizedOption): string =>
  `${formatNumber(replicas * server.gpusPerReplica)} × ${server.gpu.name}${server.split ? ' with split prefill' : ''}`;

/** "vLLM on 2 × H200 SXM". */
export const describeChoice = (option: SizedOption): string =>
  `${option.server.engine.name} on ${describeFleet(option)}`;

/** "2 replicas of 1 GPU". */
export const describeLayout = ({ server, replicas }: Pick<SizedOption, 'server' | 'replicas'>): string =>
  [`${formatCount(replicas, 'replica')} of ${formatCount(server.gpusPerReplica, 'GPU')}`, ...techniquesOf(server)].join(
    ', ',
  );

/** A cost that follows from a set-up's speed. Unless that was measured, it is rounded to what an estimate knows. */
export const describeCost = (option: Option, usd: number, money: Money): string =>
  option.billRange ? `≈${money.rough(usd)}` : money(usd);

/** The expected bill. */
export const describeTotal = (option: Option, money: Money): string =>
  describeCost(option, option.bill.totalUsd, money);

/** What the real bill stays under nine times in ten. A measured bill is its own budget. Null where no fleet is sure to do. */
export const usdToBudget = ({ bill, billRange }: Option): number | null =>
  billRange ? (billRange.high?.totalUsd ?? null) : bill.totalUsd;

/** "$15,000", for a column. It is rounded up, unless it is the expected bill itself and must look the same. */
export function describeToBudget(option: Option, money: Money): string {
  const usd = usdToBudget(option);
  if (!option.billRange) return money(usd);
  return usd !== null && usd - option.bill.totalUsd < 0.01 ? money.rough(usd) : money.roughUp(usd);
}

/** "budget $15,000", to stand beside the expected bill. Null for a measurement. */
export function budgetNoteOf(option: Option, money: Money): string | null {
  if (!option.billRange) return null;
  return option.billRange.high ? `budget ${describeToBudget(option, money)}` : 'may miss your target';
}

/** "InferenceMAX, Oct 2025" or "your probed curve". */
export function describeSource(curve: Curve): string {
  if (isOwn(curve)) return `your ${curve.origin} curve${curve.date ? `, ${formatDate(curve.date)}` : ''}`;
  return `${sourceById(curve.source).name}, ${formatDate(curve.date)}`;
}

export const describeShape = (shape: { inputTokens: number; outputTokens: number }): string =>
  `${formatNumber(shape.inputTokens)} in, ${formatNumber(shape.outputTokens)} out`;
