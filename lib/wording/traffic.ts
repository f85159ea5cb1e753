import { budgetOf } from '../analysis/budget';
import { hostedBillOf } from '../analysis/hosted';
import type { NearestTarget } from '../analysis/nearest-target';
import { formatAtMost, formatCount, formatNumber, formatPercent, formatSeconds } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { SECONDS_PER_HOUR } from '../base/units';
import type { Option } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { perPerson } from '../scenario/volume';
import { VOLUME_UNIT_NAMES } from '../scenario/volume-units';
import { describeCost, describeTotal } from './option';
import { periodOf } from './period';
import { describeApiBill } from './way';

function describePerPerson(option: Option, plan: Plan, money: Money): string | null {
  const usd = perPerson(option.bill.totalUsd, plan.scenario);
  if (usd === null) return null;
  const hosted = hostedBillOf(plan);
  const rival =
    hosted &&
    !hosted.ruledOutBy &&
    `, against ${describeApiBill(hosted, money, perPerson(hosted.monthlyUsd, plan.scenario))} on a hosted API`;
  return `That is ${describeCost(option, usd, money)} per person per month${rival || ''}.`;
}

export function describeSessionLimit({ sessionLimit, cacheHitShare }: Option): string | null {
  if (!sessionLimit) return null;
  if (sessionLimit === 'recompute') return 'Here, reading each history again costs less than holding it in memory.';
  const binds = sessionLimit === 'memory' ? 'KV memory' : 'Speed';
  return `${binds} sizes this fleet. It needs sticky routing to keep its ${formatPercent(cacheHitShare)} cache hits.`;
}

export function describeBudget(plan: Plan): string | null {
  const budget = budgetOf(plan);
  if (!budget) return null;
  const money = moneyIn(plan.scenario.currency);
  const { unit, amount } = budget.volume;
  const subject = `A budget of ${money(budget.budgetUsd)}`;
  return budget.outputTokensPerMonth > 0
    ? `${subject} ${plan.verdict.option?.billRange ? 'is expected to cover' : 'covers'} up to ${formatAtMost(amount)} ${VOLUME_UNIT_NAMES[unit]}.`
    : `${subject} is below the smallest bill, ${money(budget.leastUsd)} ${periodOf(plan)}.`;
}

/** What the verdict means for this kind of traffic. */
export function describeTrafficAnswer(plan: Plan): string[] {
  const { option } = plan.verdict;
  if (!option) return [];
  const { bill } = option;
  const batch =
    plan.usage.deadlineHours &&
    `The batch takes ${formatSeconds(bill.hours * SECONDS_PER_HOUR)} on ${formatCount(bill.billedGpus, 'GPU')}.`;
  const money = moneyIn(plan.scenario.currency);
  return [batch, describePerPerson(option, plan, money), describeBudget(plan)].flatMap((line) => line || []);
}

export function describeNearestTarget({ binding, target, option }: NearestTarget, plan: Plan): string {
  const statistic = target.ttftPercentile === 'typical' ? '' : `p${target.ttftPercentile} `;
  const limits = {
    ttftMs: [
      'the TTFT limit',
      target.ttftMs ? `a ${statistic}TTFT of ${formatNumber(target.ttftMs)} ms` : 'no TTFT limit',
    ],
    tokPerSPerUser: ['the speed per user', `${target.tokPerSPerUser ?? 'any'} tokens/s per user`],
  };
  const [missed, nearest] = [0, 1].map((part) => binding.map((name) => limits[name][part]).join(' and '));
  const bill = `${describeTotal(option, moneyIn(plan.scenario.currency))} ${periodOf(plan)}`;
  return `Nothing meets ${missed}. The nearest that works is ${nearest}, at ${bill}.`;
}
