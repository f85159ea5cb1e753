import { budgetOf } from '../analysis/budget';
import { hostedBillOf } from '../analysis/hosted';
import { formatAtMost, UNKNOWN } from '../base/format';
import { moneyIn } from '../base/money';
import { precisionName } from '../catalog/precision';
import type { Plan } from '../plan/plan';
import { volumeOf } from '../scenario/volume';
import { VOLUME_UNIT_NAMES } from '../scenario/volume-units';
import { headlineOf } from './headline';
import { describeChoice, describeTotal } from './option';
import { periodOf } from './period';

export const NO_CLAIM_ON_QUALITY =
  'These are prices alone. They say nothing of how well a model or a precision does your work.';

export const modelAndPrecision = ({ model, scenario }: Plan): string =>
  `${model.name}, ${precisionName(scenario.precision)}`;

/** A comparison of models, as the page and the command show it. */
export function modelTable(plans: readonly [Plan, ...Plan[]]): { header: string[]; rows: string[][] } {
  const [{ scenario }] = plans;
  const money = moneyIn(scenario.currency);
  const hasBudget = scenario.budgetUsdPerMonth !== null;
  const covers = `Budget covers, ${VOLUME_UNIT_NAMES[volumeOf(scenario).unit]}`;
  return {
    header: ['Model', `Self-hosted, ${periodOf(plans[0])}`, 'Hosted API', ...(hasBudget ? [covers] : []), 'Set-up'],
    rows: plans.map((plan) => {
      const { option } = plan.verdict;
      const hosted = hostedBillOf(plan);
      return [
        modelAndPrecision(plan),
        option ? describeTotal(option, money) : 'no bill',
        hosted ? money(hosted.monthlyUsd) : UNKNOWN,
        ...(hasBudget ? [formatAtMost(budgetOf(plan)?.volume.amount)] : []),
        option ? `${describeChoice(option)}, ${option.evidence}` : headlineOf(plan),
      ];
    }),
  };
}
