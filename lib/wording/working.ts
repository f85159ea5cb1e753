import { formatCompact, formatCount, formatNumber, formatPercent } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { HOURS_PER_MONTH, SECONDS_PER_HOUR } from '../base/units';
import { changeEffortOf, replicaUsdPerHour, usageAfterStart } from '../cost/bill';
import { machineGpusFor } from '../cost/fleet';
import type { UnitPrices } from '../cost/unit-prices';
import type { Context } from '../options/context';
import type { Option, SizedOption } from '../options/pricing';
import { describeCost, describeTotal } from './option';
import { describeBillRange, describeEvidence, describeLimit, describeTtftStatistic } from './option-detail';
import { totalTitleOf } from './period';

export type StepId =
  | 'point'
  | 'planned'
  | 'demand'
  | 'replicas'
  | 'utilisation'
  | 'gpus'
  | 'one-change'
  | 'changes'
  | 'upkeep'
  | 'total'
  | 'full-load'
  | 'your-traffic'
  | 'request';

/** One figure, as its formula with the user's numbers in it. */
export interface Step {
  id: StepId;
  title: string;
  formula: string;
  result: string;
  note?: string;
}

function sizingSteps(option: SizedOption, { scenario, ...context }: Context): Step[] {
  const usage = usageAfterStart(changeEffortOf(option.server.engine, scenario), context.usage);
  const { point, capacityTokPerS, replicas } = option;
  const { ttftPercentile } = scenario.target;
  const ttftMs = point.ttftMs;
  const ttft =
    ttftMs === null ? 'unknown' : `${formatNumber(ttftMs)} ms (${describeTtftStatistic(option, ttftPercentile)})`;
  const peakTokPerS =
    (usage.outputTokensPerMonth / (usage.deadlineHours ?? HOURS_PER_MONTH) / SECONDS_PER_HOUR) * usage.peakToMean;
  return [
    {
      id: 'point',
      title: 'One replica',
      formula: `${formatNumber(point.concurrency)} concurrent × ${formatNumber(point.outputTokPerS / point.concurrency)} tokens/s per user`,
      result: `${formatNumber(point.outputTokPerS)} tokens/s`,
      note: `TTFT ${ttft}. ${describeEvidence(option)} ${describeLimit(option, scenario.pin.concurrency !== null)}`,
    },
    {
      id: 'planned',
      title: 'Planned capacity',
      formula: option.range
        ? 'A little below the centre of its range, within your limits'
        : 'A measurement, planned as it is',
      result: `${formatNumber(capacityTokPerS)} tokens/s`,
      note: option.range
        ? 'The cheapest of many estimates tends to be a lucky one. A backtest sets how much to allow for that.'
        : undefined,
    },
    {
      id: 'demand',
      title: 'Peak demand',
      formula: `${formatCompact(usage.outputTokensPerMonth)} tokens ÷ (${formatNumber(usage.deadlineHours ?? HOURS_PER_MONTH)} h × 3,600 s) × ${formatNumber(usage.peakToMean)} peak`,
      result: `${formatNumber(peakTokPerS)} tokens/s`,
    },
    {
      id: 'replicas',
      title: 'Replicas',
      formula: `${formatNumber(peakTokPerS)} ÷ (${formatNumber(capacityTokPerS)} × (1 − ${formatPercent(usage.headroom)} headroom)), rounded up, and at least ${usage.minReplicas}`,
      result: formatNumber(replicas),
    },
  ];
}

function describeSplit(prices: UnitPrices, ratio: number, money: Money): string {
  const pair = `${money(prices.input)} per 1M input plus ${money(prices.output)} per 1M output`;
  return `The same cost is ${pair} (split 1 to ${formatNumber(ratio)}), or ${money(prices.blended)} per 1M blended.`;
}

function billSteps(option: Option, { scenario, usage, workload }: Context): Step[] {
  const money = moneyIn(scenario.currency);
  const { bill, replica, price, server } = option;
  const { buildMinutes, loadSeconds, hoursPerChange, upkeepHoursPerMonth } = replica.change;
  const rate = `${money(replicaUsdPerHour(replica))}/h`;
  const engineer = `${money(usage.engineerHourUsd)}/h`;
  const range = describeBillRange(option, money);
  const ratio = scenario.prices.outputToInputRatio;
  const machineGpus = machineGpusFor(bill.replicas, replica);
  const machines =
    (machineGpus > 1 ? ` Billed in whole machines of ${machineGpus} GPUs.` : '') +
    (replica.hasSpareMachine ? ' One machine is a spare.' : '');
  const serverUpkeep = replica.upkeepHoursPerMachine
    ? ` + ${formatCount(bill.billedGpus / machineGpus, 'server')} × ${formatNumber(replica.upkeepHoursPerMachine)} h`
    : '';
  const changes: Step[] = [
    {
      id: 'one-change',
      title: 'One model change',
      formula: `(${formatNumber(buildMinutes)} min build + ${formatNumber(bill.replicas)} × ${formatNumber(loadSeconds)} s load) × ${rate} + ${formatNumber(hoursPerChange)} h × ${engineer}`,
      result: money(bill.oneChangeUsd),
      note: `Engineer time is an assumption. ${server.engine.timingSource ? `Default build and load times: ${server.engine.timingSource}` : 'So is the load time, which nobody measured for this engine.'}`,
    },
    {
      id: 'changes',
      title: 'Model changes',
      formula: `${formatNumber(usage.modelChangesPerMonth)} × ${money(bill.oneChangeUsd)}`,
      result: money(bill.changesUsd),
    },
    {
      id: 'upkeep',
      title: 'Upkeep',
      formula: `(${formatNumber(upkeepHoursPerMonth)} h for the engine${serverUpkeep}) × ${engineer}`,
      result: money(bill.upkeepUsd),
      note: 'An assumption: nobody has measured the staff time that a server takes.',
    },
  ];
  const start: Step = {
    id: 'changes',
    title: 'Starting',
    formula: `(${formatNumber(buildMinutes)} min build + ${formatNumber(bill.replicas)} × ${formatNumber(loadSeconds)} s load) × ${rate}`,
    result: money(bill.changesUsd),
    note: 'Engineer time is not counted for a batch.',
  };
  return [
    {
      id: 'utilisation',
      title: 'In use',
      formula: `${formatNumber(usage.outputTokensPerMonth / bill.hours / SECONDS_PER_HOUR)} tokens/s on average ÷ (${formatNumber(bill.replicas)} × ${formatNumber(option.capacityTokPerS)} tokens/s)`,
      result: formatPercent(option.utilisation),
    },
    {
      id: 'gpus',
      title: 'GPUs',
      formula: `${formatCount(bill.billedGpus, 'GPU')} × ${money(price.usdPerGpuHour)}/h × ${formatNumber(bill.hours)} h`,
      result: money(bill.gpusUsd),
      note: `Price: ${price.basis}.${machines}`,
    },
    ...(bill.isBatch ? [start] : changes),
    {
      id: 'total',
      title: totalTitleOf(scenario),
      formula: [bill.gpusUsd, bill.changesUsd, ...(bill.isBatch ? [] : [bill.upkeepUsd])].map(money).join(' + '),
      result: describeTotal(option, money),
      note: range
        ? `Rounded from ${money(bill.totalUsd)}, because the speed is not measured. 80% range: ${range}.`
        : undefined,
    },
    {
      id: 'your-traffic',
      title: 'Per 1M output tokens at your traffic',
      formula: `${money(bill.totalUsd)} ÷ ${formatCompact(usage.outputTokensPerMonth)} tokens × 1M`,
      result: describeCost(option, option.atYourTraffic.allOnOutput, money),
      note: describeSplit(option.atYourTraffic, ratio, money),
    },
    {
      id: 'full-load',
      title: 'Per 1M output tokens at full load',
      formula: `${rate} ÷ (${formatNumber(option.capacityTokPerS)} tokens/s × 3,600 s) × 1M`,
      result: describeCost(option, option.atFullLoad.allOnOutput, money),
      note: describeSplit(option.atFullLoad, ratio, money),
    },
    {
      id: 'request',
      title: 'Per request',
      formula: `${money(option.atYourTraffic.allOnOutput)} × ${formatNumber(workload.outputTokens)} tokens ÷ 1M`,
      result: describeCost(option, option.usdPerRequest, money),
    },
  ];
}

export function workingOf(option: Option | SizedOption, context: Context): Step[] {
  return [...sizingSteps(option, context), ...('bill' in option ? billSteps(option, context) : [])];
}
