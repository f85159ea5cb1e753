import { DEFAULTS_OVER_TUNED, type Tuning } from '../analysis/tuning';
import { formatPercent } from '../base/format';
import type { Money } from '../base/money';

export function describeTuning({ assumes, tunedUsd, defaultsUsd, worstDefaultsUsd }: Tuning, money: Money): string {
  if (assumes === 'defaults') {
    return `The bill assumes default server settings. Tuning might lower it to ${money(tunedUsd)} per month.`;
  }
  const { comparisons, median, lowest } = DEFAULTS_OVER_TUNED;
  const basis = assumes ? 'The bill assumes a tuned server.' : 'The source does not say whether its server was tuned.';
  const cost =
    defaultsUsd > tunedUsd && defaultsUsd < worstDefaultsUsd
      ? `${money(defaultsUsd)} to ${money(worstDefaultsUsd)}`
      : `up to ${money(worstDefaultsUsd)}`;
  return (
    `${basis} Default settings might cost ${cost} per month: in ${comparisons} published comparisons they reached ` +
    `${formatPercent(median)} of tuned throughput (median), and ${formatPercent(lowest)} at worst.`
  );
}
