import { formatCount, formatNumber } from '../base/format';
import type { Money } from '../base/money';
import { toDigits } from '../base/statistics';
import { engineById, sourceById } from '../catalog/catalog';
import type { Option, SizedOption } from '../options/pricing';
import { isOwn } from '../performance/choose-curve';
import { isThroughputDerived } from '../performance/load-points';
import type { TtftPercentile } from '../performance/types';
import { describeShape, describeSource, describeToBudget } from './option';

/** "2 to 3 replicas, $5,100 to $7,700". Null for a measurement. */
export function describeBillRange(option: Option, money: Money): string | null {
  const { billRange } = option;
  if (!billRange) return null;
  const { low, high } = billRange;
  if (!high) return `${money.rough(low.totalUsd)} at best; at the slow end it misses the target`;
  const bills = `${money.rough(low.totalUsd)} to ${describeToBudget(option, money)}`;
  // A slower fleet of the same size runs for longer.
  if (low.isBatch || billRange.fallback) return bills;
  if (low.replicas === high.replicas) return `${formatCount(low.replicas, 'replica')} throughout, so the same bill`;
  const replicas = `${formatNumber(low.replicas)} to ${formatNumber(high.replicas)} replicas`;
  if (low.billedGpus === high.billedGpus) return `${replicas}, on the same ${formatCount(low.billedGpus, 'GPU')}`;
  return `${replicas}, ${bills}`;
}

/** A speed or a wait, rounded in the same way as a cost. */
export const describeFigure = (option: SizedOption, value: number | null): string =>
  option.range && value !== null ? `≈${formatNumber(toDigits(value, 2))}` : formatNumber(value);

export function describeEvidence({ evidence, curve, extendedFrom }: SizedOption): string {
  const { basis, borrowedFrom: donorRun } = curve;
  if (donorRun)
    return `Estimated from ${engineById(donorRun.engine).name}'s run on the same GPUs (${describeSource(donorRun)}).`;
  if (!basis) return 'Estimated by the physical model: nobody measured this set-up.';
  const source = describeSource(basis);
  const sentence = {
    measured: `Measured (${source}).`,
    interpolated: `Interpolated between two measured loads (${source}).`,
    scaled: `${extendedFrom ? 'Extended' : 'Scaled'} from a run at ${describeShape(basis)} (${source}).`,
    estimated: `Estimated (${source}).`,
  }[evidence];
  return isThroughputDerived(basis) ? `${sentence} Throughput is derived from latency, about 2% high.` : sentence;
}

/** Which TTFT a figure is. */
export function describeTtftStatistic(option: SizedOption, percentile: TtftPercentile): string {
  const { basis, isTtftEstimated } = option.curve;
  if (percentile !== 'typical') return `p${percentile}${isTtftEstimated ? ', estimated' : ''}`;
  if (basis && !isOwn(basis) && sourceById(basis.source).latencyStatisticUnstated) return 'mean or median';
  return basis?.points.some(({ ttftMs }) => ttftMs?.mean && !ttftMs.p50) ? 'mean' : 'median';
}

export function describeLimit({ point, curve }: SizedOption, isPinned: boolean): string {
  if (isPinned) return 'You pinned this concurrency.';
  return {
    ttft: 'More load would break the TTFT limit.',
    speed: 'More load would slow each user below the target.',
    saturation: 'More load adds no throughput within the target.',
    memory: 'The KV cache holds no more requests.',
    span: 'This is the highest load that the compared engines all measured.',
    'end-of-curve':
      curve.evidence === 'measured'
        ? 'The measurements end here, so it does at least this much.'
        : 'The curve ends here, at the highest load that the measurements can speak for.',
  }[point.limitedBy];
}
