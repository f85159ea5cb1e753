import { formatCount, formatDate, formatList, formatNumber } from '../base/format';
import type { Money } from '../base/money';
import { sourceById } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import type { Option, SizedOption } from '../options/pricing';
import { isOwn } from '../performance/choose-curve';
import type { Setup, Split } from '../performance/types';

function describeSplit({ prefillGpus, decodeGpus, decodeWorkers = 1, dpAttention }: Split): string {
  const decode = decodeWorkers > 1 ? `${decodeWorkers} × ${formatNumber(decodeGpus / decodeWorkers)}` : decodeGpus;
  return `split into ${prefillGpus} prefill + ${decode} decode${dpAttention ? ', DP attention' : ''}`;
}

/** What sets a replica apart from plain tensor parallelism, each after a comma. */
export const describeVariant = ({ layout, split, isSpeculative }: Pick<Setup, 'layout' | 'split' | 'isSpeculative'>) =>
  [layout === 'dp-attention' && 'DP attention', split && describeSplit(split), isSpeculative && 'speculative decoding']
    .map((trait) => (trait ? `, ${trait}` : ''))
    .join('');

export const describeReplica = (setup: Setup): string =>
  `${setup.gpusPerReplica} × ${setup.gpu.name}${describeVariant(setup)}`;

/** The choices that the user had to allow, so that no bill which rests on one passes for a plain one. */
function describeOptIns({ split, isSpeculative }: Setup): string {
  const optIns = [split && 'split prefill', isSpeculative && 'speculative decoding'].flatMap((name) => name || []);
  return optIns.length > 0 ? ` with ${formatList(optIns)}` : '';
}

/** "2 × H200 SXM": every GPU in use. */
export const describeFleet = ({ setup, replicas }: SizedOption): string =>
  `${formatNumber(replicas * setup.gpusPerReplica)} × ${setup.gpu.name}${describeOptIns(setup)}`;

/** "vLLM on 2 × H200 SXM". */
export const describeChoice = (option: SizedOption): string =>
  `${option.setup.engine.name} on ${describeFleet(option)}`;

/** "2 replicas of 1 GPU". */
export const describeLayout = ({ setup, replicas }: Pick<SizedOption, 'setup' | 'replicas'>): string =>
  `${formatCount(replicas, 'replica')} of ${formatCount(setup.gpusPerReplica, 'GPU')}${describeVariant(setup)}`;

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
