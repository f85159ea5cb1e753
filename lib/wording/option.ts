import { formatCount, formatDate, formatNumber } from '../base/format';
import type { Money } from '../base/money';
import { sourceById } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import { isOwn } from '../options/evidence';
import type { Option } from '../options/pricing';
import type { SizedOption } from '../options/sizing';
import type { Setup, TtftPercentile } from '../performance/types';

export const describeReplica = ({ gpu, gpusPerReplica }: Setup): string => `${gpusPerReplica} × ${gpu.name}`;

/** "2 × H200 SXM": every GPU in use. */
export const describeFleet = ({ setup, replicas }: SizedOption): string =>
  `${formatNumber(replicas * setup.gpusPerReplica)} × ${setup.gpu.name}`;

/** "vLLM on 2 × H200 SXM". */
export const describeChoice = (option: SizedOption): string =>
  `${option.setup.engine.name} on ${describeFleet(option)}`;

/** "2 replicas of 1 GPU". */
export const describeLayout = ({ setup, replicas }: SizedOption): string =>
  `${formatCount(replicas, 'replica')} of ${formatCount(setup.gpusPerReplica, 'GPU')}`;

/** "2 to 3 replicas, $5,100 to $7,700". Null for a measurement. */
export function describeBillRange({ billRange }: Option, money: Money): string | null {
  if (!billRange) return null;
  const { low, high } = billRange;
  if (!high) return `${money(low.totalUsd)} at best; at the slow end it misses the target`;
  if (low.replicas === high.replicas) return `${formatCount(low.replicas, 'replica')} at either end`;
  const replicas = `${formatNumber(low.replicas)} to ${formatNumber(high.replicas)} replicas`;
  if (low.billedGpus === high.billedGpus) return `${replicas}, on the same ${formatCount(low.billedGpus, 'GPU')}`;
  return `${replicas}, ${money(low.totalUsd)} to ${money(high.totalUsd)}`;
}

/** The bill, or its range where that spans more than one fleet: one figure would claim too much. */
export function describeTotal({ bill, billRange }: Option, money: Money): string {
  if (!billRange || billRange.low.billedGpus === billRange.high?.billedGpus) return money(bill.totalUsd);
  return `${money(billRange.low.totalUsd)} ${billRange.high ? `to ${money(billRange.high.totalUsd)}` : 'or more'}`;
}

/** Marks a figure that rests on more than a measurement. */
export const about = (option: Option): string => (option.billRange ? '≈' : '');

/** "InferenceMAX, Oct 2025" or "your probed curve". */
export function describeSource(curve: Curve): string {
  if (isOwn(curve)) return `your ${curve.origin} curve${curve.date ? `, ${formatDate(curve.date)}` : ''}`;
  return `${sourceById(curve.source).name}, ${formatDate(curve.date)}`;
}

export const describeShape = (shape: { inputTokens: number; outputTokens: number }): string =>
  `${formatNumber(shape.inputTokens)} in, ${formatNumber(shape.outputTokens)} out`;

export function describeEvidence({ evidence, curve: { basis }, point }: SizedOption): string {
  if (!basis) return 'Estimated by the physical model: nobody measured this set-up.';
  const source = describeSource(basis);
  const sentence = {
    measured: `Measured (${source}).`,
    interpolated: `Interpolated between two measured loads (${source}).`,
    scaled: `Scaled from a run at ${describeShape(basis)} (${source}).`,
    estimated: `Estimated (${source}).`,
  }[evidence];
  return point.isThroughputDerived ? `${sentence} Throughput is derived from latency, about 2% high.` : sentence;
}

/** Which TTFT a figure is. */
export function describeTtftStatistic({ point, curve: { basis } }: SizedOption, percentile: TtftPercentile): string {
  if (percentile !== 'typical') return `p${percentile}`;
  if (basis && !isOwn(basis) && sourceById(basis.source).latencyStatisticUnstated) return 'mean or median';
  return point.ttftMs.p50 === undefined ? 'mean' : 'median';
}

export function describeLimit({ point, curve }: SizedOption, isPinned: boolean): string {
  if (isPinned) return 'You pinned this concurrency.';
  return {
    ttft: 'More load would break the TTFT limit.',
    speed: 'More load would slow each user below the target.',
    saturation: 'More load adds no throughput within the target.',
    span: 'This is the highest load that the compared engines all measured.',
    'end-of-curve':
      curve.evidence === 'measured'
        ? 'The measurements end here, so it does at least this much.'
        : 'The curve ends here, at the last load that was measured or that fits in memory.',
  }[point.limitedBy];
}
