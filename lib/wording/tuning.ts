import { DEFAULTS_OVER_TUNED, type Tuning } from '../analysis/tuning';
import { formatPercent } from '../base/format';
import type { Money } from '../base/money';
import { TIE } from '../cost/staircase';

export function describeTuning({ assumes, tunedUsd, defaultsUsd, worstDefaultsUsd }: Tuning, money: Money): string {
  if (assumes === 'defaults') {
    return `The bill assumes default server settings. Tuning might lower it to ${money.rough(tunedUsd)}.`;
  }
  const { comparisons, median, lowest } = DEFAULTS_OVER_TUNED;
  const basis = assumes ? 'The bill assumes a tuned server.' : 'The source does not say if its server was tuned.';
  const isRange = defaultsUsd > tunedUsd * TIE && worstDefaultsUsd > defaultsUsd * TIE;
  const bill = `${isRange ? money.rough(defaultsUsd) : 'up'} to ${money.rough(worstDefaultsUsd)}`;
  return (
    `${basis} On default settings the total might be ${bill}: in ${comparisons} comparisons, they gave ` +
    `a median ${formatPercent(median)} of tuned throughput, and ${formatPercent(lowest)} at worst.`
  );
}
