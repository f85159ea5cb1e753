import { oncePer } from '../base/cache';
import { isObtainable } from '../catalog/checkpoints';
import { BYTES_PER_VALUE, PRECISIONS, type Precision } from '../catalog/precision';
import type { Gpu } from '../catalog/schema';
import { TIE } from '../cost/staircase';
import type { Option } from '../options/pricing';
import { isSpeculative } from '../performance/server';
import { type Plan, planOfContenders } from '../plan/plan';
import { withSection } from '../scenario/edit';
import type { Scenario } from '../scenario/schema';
import { isClearlyBelow } from './noise';

const splitRunsOf = ({ published, scenario }: Plan) =>
  published.filter((run) => run.disaggregated && run.precision === scenario.precision);

/** For each field of `allow`, whether turning it on could change anything. Each what-if costs a plan. */
const COULD_HELP = {
  speculativeCurves: ({ model, published }) =>
    (model.draft !== undefined && model.draft.from !== 'third-party') || published.some(isSpeculative),
  thirdPartyDraft: ({ model, scenario }) => model.draft?.from === 'third-party' && scenario.allow.speculativeCurves,
  cpuOffload: ({ sessions }) => sessions !== null,
  disaggregatedCurves: (plan) => splitRunsOf(plan).length > 0,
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

/** Fewer bits are no offer where more bits cost as little. */
const outdoes = (wider: Saving, { change, option }: Saving): boolean =>
  'precision' in wider.change &&
  'precision' in change &&
  BYTES_PER_VALUE[wider.change.precision] > BYTES_PER_VALUE[change.precision] &&
  wider.option.bill.totalUsd <= option.bill.totalUsd * TIE;

export const savingsOf = oncePer((plan: Plan): Saving[] => {
  const { scenario, model, published, verdict } = plan;
  // The two four-bit formats are as wide as each other, but not as fast on every GPU.
  const isNoWider = (other: Precision) =>
    other !== scenario.precision && BYTES_PER_VALUE[other] <= BYTES_PER_VALUE[scenario.precision];
  const precisions = scenario.pin.source
    ? []
    : PRECISIONS.filter((other) => isNoWider(other) && isObtainable(model, other));
  const allowances = (Object.keys(COULD_HELP) as Allowance[]).filter(
    (allow) => !scenario.allow[allow] && COULD_HELP[allow](plan),
  );
  const changes: Change[] = [
    ...precisions.map((precision) => ({ precision })),
    ...allowances.map((allow) => ({ allow })),
  ];
  const belowUsd = verdict.option?.bill.totalUsd;
  const savings = changes.flatMap((change) => {
    // Split prefill is priced only where it was run. The verdict's own GPU keeps the others' eligibility as it is.
    const couldWin = (gpu: Gpu) =>
      !('allow' in change && change.allow === 'disaggregatedCurves') ||
      gpu === verdict.option?.server.gpu ||
      splitRunsOf(plan).some((run) => run.gpu === gpu.id);
    const { option } = planOfContenders(withChange(scenario, change), published, { couldWin, belowUsd }).verdict;
    const saves = option && isClearlyBelow(option.bill.totalUsd, belowUsd ?? Infinity);
    return saves ? [{ change, option }] : [];
  });
  return savings.filter((saving) => !savings.some((other) => outdoes(other, saving)));
});

/** The verdict if a technique that it uses were turned off. The option is null if nothing would then meet the target. */
export interface Without {
  allow: 'speculativeCurves' | 'cpuOffload';
  option: Option | null;
}

/** Turning a technique off makes nothing cheaper. So only GPUs that now beat the verdict's GPU without it can win. */
function bestWithout(
  allow: Without['allow'],
  { scenario, published, options }: Plan,
  { server }: Option,
): Option | null {
  const without = withSection(scenario, 'allow', { [allow]: false });
  const bestOn = (couldWin: (gpu: Gpu) => boolean) => planOfContenders(without, published, { couldWin });
  const { market, verdict } = bestOn((gpu) => gpu === server.gpu);
  const limitUsd = verdict.option && !market.isOpenToAll ? verdict.option.bill.totalUsd * TIE : Infinity;
  return bestOn((gpu) => options.some((each) => each.server.gpu === gpu && each.bill.totalUsd <= limitUsd)).verdict
    .option;
}

export const billsWithout = oncePer((plan: Plan): Without[] => {
  const { option } = plan.verdict;
  if (!option) return [];
  const isUsed = { speculativeCurves: option.server.draftTokens > 0, cpuOffload: option.server.offloadBytes > 0 };
  return (['speculativeCurves', 'cpuOffload'] as const)
    .filter((allow) => isUsed[allow])
    .map((allow) => ({ allow, option: bestWithout(allow, plan, option) }));
});
