import type { CompileTax } from '../advice/compile-tax';
import { formatCompact, formatNumber, formatPercent } from '../format';
import type { Money } from '../money';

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
export function describeCompileTax({ baseline, compiled, requiredSpeedup, speedup }: CompileTax, money: Money): string {
  if (!baseline.bill || !compiled.bill || !requiredSpeedup) {
    return 'No set-up meets your limits, so there is no GPU bill for a build to cut. Its wait and its hours still apply.';
  }
  const extraUsd = compiled.bill.changesUsd - baseline.bill.changesUsd;
  const cost =
    extraUsd > 0
      ? `Compiling adds ${money(extraUsd)} a month to ${baseline.engine.name}'s cost of change.`
      : `Compiling adds nothing to ${baseline.engine.name}'s cost of change.`;
  const need =
    requiredSpeedup.wholeGpus === null
      ? 'No speed-up pays that back at your traffic: there are too few GPUs to remove.'
      : `To pay for itself in whole GPUs, a build must be ${formatPercent(requiredSpeedup.wholeGpus)} faster.`;
  if (!speedup) return `${cost} ${need}`;
  const savingUsd = baseline.bill.totalUsd - compiled.bill.totalUsd;
  const result = savingUsd > 0 ? `saves ${money(savingUsd)}` : `loses ${money(-savingUsd)}`;
  return `${cost} ${need} At the ${speedup.basis} ${describeSpeedup(speedup.value)}, it ${result} a month.`;
}
