import { formatCompact } from '@/lib/base/format';
import type { Scenario } from '@/lib/scenario/schema';
import { tokensPerMonthPer, volumeOf } from '@/lib/scenario/volume';
import { VOLUME_UNIT_NAMES } from '@/lib/scenario/volume-units';
import type { Axis } from './types';

/** Takes output tokens per month, and shows them in the unit that the user typed. */
export function trafficAxis(scenario: Scenario): Axis {
  const { unit } = volumeOf(scenario);
  const shownPerUnit = 1 / tokensPerMonthPer(unit, scenario);
  return {
    title: VOLUME_UNIT_NAMES[unit].replace(/^./, (first) => first.toUpperCase()),
    format: (tokens) => formatCompact(tokens * shownPerUnit),
    shownPerUnit,
  };
}
