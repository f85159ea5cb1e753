import { fleetsOf } from '@/lib/analysis/ways';
import { formatNumber, formatSeconds } from '@/lib/base/format';
import { moneyIn } from '@/lib/base/money';
import { followLoad, loadOf, POLICIES } from '@/lib/cost/follow-load';
import { profileOf } from '@/lib/cost/profiles';
import type { Plan } from '@/lib/plan/plan';
import { describeExisting } from '@/lib/wording/existing-gpus';
import { describeForecast, forecastTable } from '@/lib/wording/forecast';
import { describeWays, PEAKIER_PROFILE, POLICY_NAMES } from '@/lib/wording/hosting';
import { describeCost } from '@/lib/wording/option';
import { periodOf } from '@/lib/wording/period';
import { renderTable } from './output';

function waysLines(plan: Plan): string {
  const lines = describeWays(plan).map(({ name, monthly, budget, finding, basis }) =>
    basis
      ? `${name}: ${monthly} ${periodOf(plan)}${budget ? `, ${budget}` : ''}. ${finding}\n  ${basis}`
      : `${name}: ${finding}`,
  );
  return lines.join('\n');
}

function forecastLines(plan: Plan): string | null {
  const text = describeForecast(plan);
  if (!text) return null;
  const { header, rows } = forecastTable(text);
  return [`${text.title}:`, renderTable(header, rows, [0, 3]), text.advice].filter(Boolean).join('\n');
}

function scalingTable(plan: Plan): string | null {
  const { rented } = fleetsOf(plan);
  const load = loadOf(plan.scenario);
  if (!rented || rented.bill.isBatch || load.isReserved || plan.scenario.operations.dataStaysOnSite) return null;
  const money = moneyIn(plan.scenario.currency);
  const outcomes = followLoad(rented.replica, plan.usage, load);
  const rows = POLICIES.map((policy) => {
    const { monthlyUsd, startsPerDay, worstWaitSeconds } = outcomes[policy];
    return [
      POLICY_NAMES[policy],
      describeCost(rented, monthlyUsd, money),
      formatNumber(startsPerDay),
      formatSeconds(worstWaitSeconds),
    ];
  });
  const title = `Rented, by the hour (${profileOf(plan.scenario).name.toLowerCase()})`;
  const table = renderTable([title, 'Per month', 'Starts per day', 'Worst wait'], rows);
  return outcomes.fixed.peakReplicas > rented.replicas ? `${table}\n${PEAKIER_PROFILE}` : table;
}

/** The paragraphs of a plan that say how to pay for it. */
export const payParagraphs = (plan: Plan): (string | null)[] => [
  describeExisting(plan).join('\n'),
  waysLines(plan),
  forecastLines(plan),
  scalingTable(plan),
];
