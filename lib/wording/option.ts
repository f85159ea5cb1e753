import { formatCount, formatDate, formatList, formatNumber } from '../base/format';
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

/** What sets a replica apart from plain tensor parallelism, each after a comma. */
export const describeVariant = ({
  attentionRanks,
  split,
  draftTokens,
}: Pick<Server, 'attentionRanks' | 'split' | 'draftTokens'>) =>
  [attentionRanks > 1 && 'DP attention', split && describeSplit(split), draftTokens > 0 && 'speculative decoding']
    .map((trait) => (trait ? `, ${trait}` : ''))
    .join('');

export const describeReplica = (server: Server): string =>
  `${server.gpusPerReplica} × ${server.gpu.name}${describeVariant(server)}`;

/** The choices that the user had to allow, so that no bill which rests on one passes for a plain one. */
function describeOptIns({ split, draftTokens }: Server): string {
  const optIns = [split && 'split prefill', draftTokens > 0 && 'speculative decoding'].flatMap((name) => name || []);
  return optIns.length > 0 ? ` with ${formatList(optIns)}` : '';
}

/** "2 × H200 SXM": every GPU in use. */
export const describeFleet = ({ server, replicas }: SizedOption): string =>
  `${formatNumber(replicas * server.gpusPerReplica)} × ${server.gpu.name}${describeOptIns(server)}`;

/** "vLLM on 2 × H200 SXM". */
export const describeChoice = (option: SizedOption): string =>
  `${option.server.engine.name} on ${describeFleet(option)}`;

/** "2 replicas of 1 GPU". */
export const describeLayout = ({ server, replicas }: Pick<SizedOption, 'server' | 'replicas'>): string =>
  `${formatCount(replicas, 'replica')} of ${formatCount(server.gpusPerReplica, 'GPU')}${describeVariant(server)}`;

/** A cost that follows from a set-up's speed. Unless that was measured, it is rounded to what an estimate knows. */
export const describeCost = (option: Option, usd: number, money: Money): string =>
  option.billRange ? `≈${money.rough(usd)}` : money(usd);

/** The one bill. */
export const describeTotal = (option: Option, money: Money): string =>
  describeCost(option, option.bill.totalUsd, money);

/** "InferenceMAX, Oct 2025" or "your probed curve". */
export function describeSource(curve: Curve): string {
  if (isOwn(curve)) return `your ${curve.origin} curve${curve.date ? `, ${formatDate(curve.date)}` : ''}`;
  return `${sourceById(curve.source).name}, ${formatDate(curve.date)}`;
}

export const describeShape = (shape: { inputTokens: number; outputTokens: number }): string =>
  `${formatNumber(shape.inputTokens)} in, ${formatNumber(shape.outputTokens)} out`;
