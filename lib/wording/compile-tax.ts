import type { CompileTax } from '../analysis/compile-tax';
import { formatCompact, formatNumber, formatPercent } from '../base/format';
import type { Money } from '../base/money';
import { describeCost } from './option';

export const NEVER = 'never';

export function describeBreakEvenVolume(outputTokensPerMonth: number | null): string {
  if (outputTokensPerMonth === null) return NEVER;
  return outputTokensPerMonth === 0 ? 'any' : `above ${formatCompact(outputTokensPerMonth)}`;
}

export function describeBreakEvenCadence(changesPerMonth: number | 'any' | null): string {
  if (changesPerMonth === null) return NEVER;
  return changesPerMonth === 'any' ? 'any' : `below ${formatNumber(changesPerMonth)}`;
}

export const describeSpeedup = (speedup: number): string =>
  `${formatPercent(Math.abs(speedup))} ${speedup < 0 ? 'slower' : 'faster'}`;

/** The compile tax in a sentence or two. */
export function describeCompileTax(
  { baseline, compiled, requiredSpeedup, speedup, option }: CompileTax,
  money: Money,
): string {
  if (!baseline.bill || !compiled.bill || !requiredSpeedup) {
    return 'There is no GPU bill for a build to lower. A build would still cost waiting time and engineer hours.';
  }
  const extraUsd = compiled.bill.changesUsd - baseline.bill.changesUsd;
  const need =
    requiredSpeedup.wholeGpus === null
      ? 'No speed-up pays that back at your traffic: there are too few GPUs to remove.'
      : `To pay for itself in whole GPUs, a build must be ${formatPercent(requiredSpeedup.wholeGpus)} faster.`;
  const cost =
    extraUsd > 0
      ? `Compiling adds ${money(extraUsd)} per month to ${baseline.engine.name}'s cost of model changes. ${need}`
      : `Compiling adds nothing to ${baseline.engine.name}'s cost of model changes.`;
  if (!speedup) return cost;
  const savingUsd = baseline.bill.totalUsd - compiled.bill.totalUsd;
  const amount = option ? describeCost(option, Math.abs(savingUsd), money) : money(Math.abs(savingUsd));
  const result = savingUsd === 0 ? 'saves nothing' : `${savingUsd > 0 ? 'saves' : 'loses'} ${amount} per month`;
  return `${cost} If it is ${describeSpeedup(speedup.value)}, as ${speedup.basis}, it ${result}.`;
}
