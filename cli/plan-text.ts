import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { nearestTargetOf } from '@/lib/analysis/nearest-target';
import { billsWithout, savingsOf } from '@/lib/analysis/savings';
import { groupBy, unique } from '@/lib/base/collections';
import { formatList, formatNumber, formatPercent } from '@/lib/base/format';
import { moneyIn } from '@/lib/base/money';
import { precisionName } from '@/lib/catalog/precision';
import type { Plan } from '@/lib/plan/plan';
import { describeCompileTax } from '@/lib/wording/compile-tax';
import { confidenceLabelOf } from '@/lib/wording/confidence';
import { describeConversion } from '@/lib/wording/conversion';
import {
  budgetNoteOf,
  describeCost,
  describeLayout,
  describeReplica,
  describeShape,
  describeToBudget,
  describeTotal,
} from '@/lib/wording/option';
import { describeBillRange, describeEvidence } from '@/lib/wording/option-detail';
import { periodOf, totalTitleOf } from '@/lib/wording/period';
import { wordedWarnings } from '@/lib/wording/reasons';
import { describeNearestTarget, describeTrafficAnswer } from '@/lib/wording/traffic';
import { describeVerdict } from '@/lib/wording/verdict';
import { describeFlips, describeSaving, describeWithout } from '@/lib/wording/what-ifs';
import { renderTable } from './output';
import { payParagraphs } from './pay-text';

const MAX_ROWS = 12;

function verdictLines(plan: Plan): string[] {
  const money = moneyIn(plan.scenario.currency);
  const { option } = plan.verdict;
  const text = describeVerdict(plan);
  const savings = savingsOf(plan).map((saving) => describeSaving(saving, money));
  const nearest = nearestTargetOf(plan);
  if (!option)
    return [
      `${text.headline}.`,
      ...(nearest ? [describeNearestTarget(nearest, plan)] : []),
      ...text.reasons,
      ...text.caveats,
      ...savings,
    ];
  const range = describeBillRange(option, money);
  const bill = [`${describeTotal(option, money)} ${periodOf(plan)}`, budgetNoteOf(option, money)].filter(Boolean);
  const perMillion = `${describeCost(option, option.atYourTraffic.allOnOutput, money)} per 1M output tokens`;
  const details = [
    text.confidence,
    describeEvidence(option) + (range ? ` 80% range: ${range}.` : ''),
    ...billsWithout(plan).map((without) => describeWithout(without, money)),
    ...text.caveats,
    ...describeFlips(plan).map((flip) => `Switch to ${flip}.`),
    ...savings,
  ];
  return [
    `${text.headline}: ${bill.join(', ')}.`,
    `${describeLayout(option)}. ${perMillion} at your traffic.`,
    ...describeTrafficAnswer(plan),
    ...text.reasons,
    `Confidence in the engine: ${confidenceLabelOf(plan.verdict)}.`,
    '',
    ...details.filter(Boolean).map((line) => `- ${line}`),
  ];
}

function optionsTable(plan: Plan): string {
  const money = moneyIn(plan.scenario.currency);
  const header = [
    'Engine',
    'Replica',
    'Evidence',
    'Replicas',
    'Concurrency',
    'Planned tokens/s',
    'TTFT ms',
    'In use',
    'Per 1M, full load',
    totalTitleOf(plan.scenario),
    'Budget',
  ];
  const rows = plan.options
    .filter(({ exclusion }) => !exclusion)
    .slice(0, MAX_ROWS)
    .map((option) => [
      option.server.engine.name,
      describeReplica(option.server),
      option.evidence,
      formatNumber(option.replicas),
      formatNumber(option.point.concurrency),
      formatNumber(option.capacityTokPerS),
      formatNumber(option.point.ttftMs),
      formatPercent(option.utilisation),
      describeCost(option, option.atFullLoad.allOnOutput, money),
      describeTotal(option, money),
      describeToBudget(option, money),
    ]);
  const others = plan.options.length - rows.length;
  const rest = `${others} that cost more or are not eligible, ${plan.unpriced.length} without a price, ${plan.ruledOut.length} ruled out: see --json.`;
  return rows.length > 0 ? `${renderTable(header, rows, [0, 1, 2])}\n${rest}` : rest;
}

export function planAsText(plan: Plan): string {
  const { model, scenario, workload } = plan;
  const compileTax = compileTaxOf(plan);
  return [
    `${model.name}, ${precisionName(scenario.precision)}, ${describeShape(workload)}`,
    describeConversion(scenario),
    verdictLines(plan).join('\n'),
    optionsTable(plan),
    !plan.usage.deadlineHours &&
      (compileTax.canRunHere
        ? describeCompileTax(compileTax, moneyIn(scenario.currency))
        : 'The compiled engine runs on NVIDIA alone, so there is no compile tax to weigh.'),
    ...payParagraphs(plan),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/** Warnings on each engine's best set-up, each said once. */
export function planWarnings({ summaries }: Plan): string[] {
  const warnings = summaries.flatMap(({ engine, best }) =>
    best ? wordedWarnings(best).map(({ message }) => ({ name: engine.name, message })) : [],
  );
  return [...groupBy(warnings, ({ message }) => message)].map(
    ([message, same]) => `${formatList(unique(same.map(({ name }) => name)))}: ${message}`,
  );
}
