import { budgetOf } from '../analysis/budget';
import { type HostedBill, hostedBillOf } from '../analysis/hosted';
import { formatAtMost, UNKNOWN } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { precisionName } from '../catalog/precision';
import type { Plan } from '../plan/plan';
import { volumeOf } from '../scenario/volume';
import { VOLUME_UNIT_NAMES } from '../scenario/volume-units';
import { headlineOf } from './headline';
import { describeChoice, describeTotal, usdToBudget } from './option';
import { periodOf } from './period';
import { describeApiBill, RULED_OUT_BRIEFLY } from './way';

export const NO_CLAIM_ON_QUALITY =
  'These are prices alone. They say nothing of how well a model or a precision does your work.';

/** One model in one precision. It is plain data, so that a worker can hand it to the page. */
export interface ModelRow {
  key: string;
  name: string;
  selfHostedUsd: number | null;
  hostedUsd: number | null;
  cells: string[];
}

/** "May fit" where the expected bill is within the budget, but the figure to budget is not. */
function markOf(budgetUsd: number | null, expectedUsd: number, highUsd: number | null): string {
  if (budgetUsd === null || expectedUsd > budgetUsd) return '';
  return highUsd !== null && highUsd <= budgetUsd ? ' (fits)' : ' (may fit)';
}

function describeHosted(hosted: HostedBill | null, budgetUsd: number | null, money: Money): string {
  if (!hosted) return UNKNOWN;
  if (hosted.ruledOutBy) return RULED_OUT_BRIEFLY[hosted.ruledOutBy];
  return describeApiBill(hosted, money) + markOf(budgetUsd, hosted.leastMonthlyUsd, hosted.monthlyUsd);
}

export function modelHeaderOf(plan: Plan): string[] {
  const { scenario } = plan;
  const covers = `Budget covers, ${VOLUME_UNIT_NAMES[volumeOf(scenario).unit]}`;
  const budget = scenario.budgetUsdPerMonth === null ? [] : [covers];
  return ['Model', `Self-hosted, ${periodOf(plan)}`, 'Hosted API', ...budget, 'Set-up'];
}

export function modelRowOf(plan: Plan): ModelRow {
  const { currency, budgetUsdPerMonth: budgetUsd } = plan.scenario;
  const money = moneyIn(currency);
  const { option } = plan.verdict;
  const name = `${plan.model.name}, ${precisionName(plan.scenario.precision)}`;
  const hosted = hostedBillOf(plan);
  const hostedUsd = hosted && !hosted.ruledOutBy ? hosted.monthlyUsd : null;
  const cells = [
    name,
    option ? describeTotal(option, money) + markOf(budgetUsd, option.bill.totalUsd, usdToBudget(option)) : 'no bill',
    describeHosted(hosted, budgetUsd, money),
    ...(budgetUsd === null ? [] : [formatAtMost(budgetOf(plan)?.volume.amount)]),
    option ? `${describeChoice(option)}, ${option.evidence}` : headlineOf(plan),
  ];
  const key = `${plan.scenario.model} ${plan.scenario.precision}`;
  return { key, name, selfHostedUsd: option?.bill.totalUsd ?? null, hostedUsd, cells };
}

/** A comparison of models, as the command shows it. */
export const modelTable = (plans: readonly [Plan, ...Plan[]]) => ({
  header: modelHeaderOf(plans[0]),
  rows: plans.map((plan) => modelRowOf(plan).cells),
});
