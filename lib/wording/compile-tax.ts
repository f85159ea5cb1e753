import type { CompileTax } from '../analysis/compile-tax';
import type { Crossovers } from '../analysis/search';
import { formatPercent } from '../base/format';
import type { Money } from '../base/money';
import { overheadUsd } from '../cost/bill';
import type { Scenario } from '../scenario/schema';
import { describeCost, describeTotal } from './option';
import { describeAmount, formatThreshold } from './threshold';

const NEVER = 'never';

/** No benchmark resolves a smaller difference. */
const LEAST_SPEEDUP = 0.02;

/** Rounded up, so that it is enough when typed back. */
export function describeNeededSpeedup(speedup: number | null): string {
  if (speedup === null) return NEVER;
  return speedup < LEAST_SPEEDUP ? 'under 2%' : formatPercent(Math.ceil(speedup * 100) / 100);
}

export function describeBreakEvenVolume(outputTokensPerMonth: number | null, scenario: Scenario): string {
  if (outputTokensPerMonth === null) return NEVER;
  return outputTokensPerMonth === 0 ? 'any' : `from ${describeAmount('up', outputTokensPerMonth, scenario)}`;
}

/** In whole GPUs a build can pay, stop paying at the next step, and pay again. */
export function describeCrossovers({ first, lasting, isExact }: Crossovers, scenario: Scenario): string {
  if (first === lasting || first === null) return describeBreakEvenVolume(first, scenario);
  const firstTime = first === 0 ? 'at low traffic' : `first at ${describeAmount('up', first, scenario)}`;
  if (lasting === null) return `${firstTime}, but never for good`;
  return `${firstTime}, ${isExact ? 'always' : 'nearly always'} ${describeBreakEvenVolume(lasting, scenario)}`;
}

export function describeBreakEvenCadence(changesPerMonth: number | 'any' | null): string {
  if (changesPerMonth === null) return NEVER;
  return changesPerMonth === 'any' ? 'any' : `up to ${formatThreshold('down', changesPerMonth)}`;
}

function describeNeed(speedup: number | null, engineName: string): string {
  if (speedup === null) return 'No speed-up pays that back at your traffic: there are too few GPUs to remove.';
  return speedup < LEAST_SPEEDUP
    ? 'At your traffic, any measurable speed-up pays that back.'
    : `To pay for itself in whole GPUs, a build must be ${describeNeededSpeedup(speedup)} faster than ${engineName}.`;
}

export const describeSpeedup = (speedup: number): string =>
  `${formatPercent(Math.abs(speedup))} ${speedup < 0 ? 'slower' : 'faster'}`;

/** The compile tax in a sentence or two. */
export function describeCompileTax(
  { baseline, compiled, requiredSpeedup, speedup, option, slowerAsPlanned }: CompileTax,
  money: Money,
): string {
  if (!baseline.bill || !compiled.bill || !requiredSpeedup) {
    return 'There is no GPU bill for a build to lower. A build would still cost waiting time and engineer hours.';
  }
  const extraUsd = overheadUsd(compiled.bill) - overheadUsd(baseline.bill);
  const need = describeNeed(requiredSpeedup.wholeGpus, baseline.engine.name);
  const cost =
    extraUsd > 0
      ? `Compiling adds ${money(extraUsd)} per month to ${baseline.engine.name}'s cost of model changes. ${need}`
      : `Compiling adds nothing to ${baseline.engine.name}'s cost of model changes.`;
  const doubt = slowerAsPlanned
    ? ` We expect a build to be slower here, and to cost ${describeTotal(slowerAsPlanned, money)}.`
    : '';
  if (!speedup) return cost + doubt;
  const savingUsd = baseline.bill.totalUsd - compiled.bill.totalUsd;
  const amount = option ? describeCost(option, Math.abs(savingUsd), money) : money(Math.abs(savingUsd));
  const result = savingUsd === 0 ? 'saves nothing' : `${savingUsd > 0 ? 'saves' : 'loses'} ${amount} per month`;
  return `${cost} If it is ${describeSpeedup(speedup.value)}, as ${speedup.basis}, it ${result}.${speedup.basis === 'assumed' ? doubt : ''}`;
}
