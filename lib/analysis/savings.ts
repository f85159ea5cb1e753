import { oncePer } from '../base/cache';
import type { Precision } from '../catalog/precision';
import type { Curve } from '../catalog/schema';
import { TIE } from '../cost/staircase';
import { precisionsBelow } from '../options/precision';
import type { Option } from '../options/pricing';
import { isSpeculative } from '../performance/server';
import { type Plan, planOfContenders } from '../plan/plan';
import { withSection } from '../scenario/edit';
import type { Scenario } from '../scenario/schema';

/** Kinds of run that stay the user's choice, by the field that allows each. */
const OPT_IN_RUNS = {
  speculativeCurves: isSpeculative,
  disaggregatedCurves: (curve: Curve) => curve.disaggregated !== undefined,
};

export type Change = { precision: Precision } | { allow: keyof typeof OPT_IN_RUNS };

/** A choice of the user's that would lower the bill, and the verdict with it. It is offered, never applied. */
export interface Saving {
  change: Change;
  option: Option;
}

export const withChange = (scenario: Scenario, change: Change): Scenario =>
  'precision' in change ? { ...scenario, ...change } : withSection(scenario, 'allow', { [change.allow]: true });

export const savingsOf = oncePer(({ scenario, published, verdict }: Plan): Saving[] => {
  const precisions = scenario.pin.source ? [] : precisionsBelow(scenario.precision);
  const allowances = (Object.keys(OPT_IN_RUNS) as (keyof typeof OPT_IN_RUNS)[]).filter(
    (allow) =>
      !scenario.allow[allow] &&
      published.some((run) => run.precision === scenario.precision && OPT_IN_RUNS[allow](run)),
  );
  const changes: Change[] = [
    ...precisions.map((precision) => ({ precision })),
    ...allowances.map((allow) => ({ allow })),
  ];
  return changes.flatMap((change) => {
    const { option } = planOfContenders(withChange(scenario, change), published).verdict;
    const saves = option && option.bill.totalUsd * TIE < (verdict.option?.bill.totalUsd ?? Infinity);
    return saves ? [{ change, option }] : [];
  });
});
