import { DEFAULTS_OVER_TUNED, type Tuning } from '../analysis/tuning';
import { formatPercent } from '../base/format';
import type { Money } from '../base/money';

export function describeTuning({ assumes, tunedUsd, defaultsUsd }: Tuning, money: Money): string {
  if (assumes === 'defaults') {
    return `This assumes default server settings. Tuning might lower the bill to ≈${money.rough(tunedUsd)}.`;
  }
  const basis = assumes ? 'This assumes a tuned server.' : 'The source does not say if its server was tuned.';
  const loss = formatPercent(1 - DEFAULTS_OVER_TUNED.median);
  return `${basis} Default settings typically give ${loss} less throughput, which would cost ≈${money.rough(defaultsUsd)}.`;
}
