import { oncePer } from '../base/cache';
import type { Precision } from '../catalog/precision';
import { precisionsBelow } from '../options/precision';
import type { Option } from '../options/pricing';
import { isSpeculative } from '../performance/server';
import { type Plan, planOfContenders } from '../plan/plan';
import { withSection } from '../scenario/edit';
import type { Scenario } from '../scenario/schema';
import { isClearlyBelow } from './noise';

/** For each field of `allow`, whether turning it on could change anything. Each what-if costs a plan. */
const COULD_HELP = {
  speculativeCurves: ({ model, published }) =>
    (model.draft !== undefined && model.draft.from !== 'third-party') || published.some(isSpeculative),
  thirdPartyDraft: ({ model, scenario }) => model.draft?.from === 'third-party' && scenario.allow.speculativeCurves,
  cpuOffload: ({ sessions }) => sessions !== null,
  disaggregatedCurves: ({ published, scenario }) =>
    published.some((run) => run.disaggregated && run.precision === scenario.precision),
} satisfies Record<string, (plan: Plan) => boolean>;

export type Allowance = keyof typeof COULD_HELP;

export type Change = { precision: Precision } | { allow: Allowance };

/** A choice of the user's that would lower the bill, and the verdict with it. It is offered, never applied. */
export interface Saving {
  change: Change;
  option: Option;
}

export const withChange = (scenario: Scenario, change: Change): Scenario =>
  'precision' in change ? { ...scenario, ...change } : withSection(scenario, 'allow', { [change.allow]: true });

export const savingsOf = oncePer((plan: Plan): Saving[] => {
  const { scenario, published, verdict } = plan;
  const precisions = scenario.pin.source ? [] : precisionsBelow(scenario.precision);
  const allowances = (Object.keys(COULD_HELP) as Allowance[]).filter(
    (allow) => !scenario.allow[allow] && COULD_HELP[allow](plan),
  );
  const changes: Change[] = [
    ...precisions.map((precision) => ({ precision })),
    ...allowances.map((allow) => ({ allow })),
  ];
  return changes.flatMap((change) => {
    const { option } = planOfContenders(withChange(scenario, change), published).verdict;
    const saves = option && isClearlyBelow(option.bill.totalUsd, verdict.option?.bill.totalUsd ?? Infinity);
    return saves ? [{ change, option }] : [];
  });
});

/** The verdict if a technique that it uses were turned off. The option is null if nothing would then meet the target. */
export interface Fallback {
  allow: 'speculativeCurves' | 'cpuOffload';
  option: Option | null;
}

export const fallbacksOf = oncePer(({ scenario, published, verdict: { option } }: Plan): Fallback[] => {
  const used = [
    ...(option?.server.draftTokens ? (['speculativeCurves'] as const) : []),
    ...(option?.server.offloadBytes ? (['cpuOffload'] as const) : []),
  ];
  return used.map((allow) => ({
    allow,
    option: planOfContenders(withSection(scenario, 'allow', { [allow]: false }), published).verdict.option,
  }));
});
