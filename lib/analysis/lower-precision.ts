import { BYTES_PER_VALUE, PRECISIONS } from '../catalog/precision';
import type { Curve } from '../catalog/schema';
import { cautiousUsd, type Option } from '../options/pricing';
import { type Plan, plan } from '../plan/plan';

const WORTH_A_MENTION = 0.95;

/** The verdict one step down in precision, if even its cautious bill is lower. Offered to the user, never applied. */
export function lowerPrecisionSaving(current: Plan, published: readonly Curve[]): Option | null {
  const { scenario, verdict } = current;
  const precision = PRECISIONS.find((lower) => BYTES_PER_VALUE[lower] < BYTES_PER_VALUE[scenario.precision]);
  if (!precision || scenario.pin.source) return null;
  const { option } = plan({ ...scenario, precision }, published).verdict;
  return option && cautiousUsd(option) < (verdict.option?.bill.totalUsd ?? Infinity) * WORTH_A_MENTION ? option : null;
}
