import { minBy } from '../base/collections';
import type { Bill } from '../cost/bill';
import type { Option } from '../options/pricing';

const slowBillOf = ({ bill, billRange }: Option): Bill | null => (billRange ? billRange.high : bill);

const slowUsdOf = (option: Option): number => slowBillOf(option)?.totalUsd ?? Infinity;

/**
 * Near a speed limit, a slightly slower server takes many times the replicas. Nobody would pay for those: they would move to
 * the eligible set-up that costs least if all run slow. So no cheaper set-up needs a larger budget than that one does.
 */
export function withFallbackBudgets(options: Option[]): Option[] {
  const fallback = minBy(
    options.filter(({ exclusion }) => !exclusion),
    (option) => [slowUsdOf(option)],
  );
  const high = fallback && slowBillOf(fallback);
  if (!high) return options;
  return options.map((option) => {
    const { bill, billRange } = option;
    const wouldMove = billRange && bill.totalUsd < high.totalUsd && slowUsdOf(option) > high.totalUsd;
    return wouldMove ? { ...option, billRange: { low: billRange.low, high, fallback: fallback.server } } : option;
  });
}
