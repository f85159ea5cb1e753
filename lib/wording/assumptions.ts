import { formatCount, formatNumber, formatPercent } from '../base/format';
import { moneyIn } from '../base/money';
import { sourceById } from '../catalog/catalog';
import { precisionName } from '../catalog/precision';
import type { Engine } from '../catalog/schema';
import { changeEffortOf } from '../cost/bill';
import type { Plan } from '../plan/plan';
import type { Scenario } from '../scenario/schema';
import { describeShape } from './option';
import { describeModel, describeVolume } from './summary';

const listed = (parts: readonly unknown[]): string => parts.filter(Boolean).join(', ');

function describeEffort(engine: Engine, scenario: Scenario): string {
  const { hoursPerChange, upkeepHoursPerMonth, buildMinutes, loadSeconds } = changeEffortOf(engine, scenario);
  return listed([
    `${formatNumber(hoursPerChange)} h of work`,
    buildMinutes && `${formatNumber(buildMinutes)} min to build`,
    `${formatNumber(loadSeconds)} s to load`,
    upkeepHoursPerMonth && `${formatNumber(upkeepHoursPerMonth)} h of upkeep a month`,
  ]);
}

function describeCurves({ model, curves, pin, allow }: Scenario): string {
  const own = curves.filter((curve) => curve.model === model).length;
  return listed([
    pin.source ? `${sourceById(pin.source).name} only` : 'published',
    !pin.source && own > 0 && `${formatCount(own, 'curve')} of your own`,
    pin.concurrency && `at ${formatNumber(pin.concurrency)} concurrent`,
    allow.flaggedCurves && 'flagged ones allowed',
    allow.speculativeCurves && 'speculative decoding allowed',
  ]);
}

function describeOwnership({ ownership, currency }: Scenario): string {
  const money = moneyIn(currency);
  return listed([
    `${formatCount(ownership.gpusPerServer, 'GPU')} each`,
    `a life of ${formatCount(ownership.lifeYears, 'year')}`,
    `capital at ${formatPercent(ownership.costOfCapital)}`,
    `support at ${formatPercent(ownership.supportPerYear)} a year`,
    `${money(ownership.electricityUsdPerKwh)} a kWh at a PUE of ${formatNumber(ownership.pue)}`,
    `${money(ownership.rackUsdPerKwMonth)} a kW a month for the rack`,
  ]);
}

/** The inputs behind a plan, by name: what a memo lists, and where two compared scenarios can differ. */
export function assumptionsOf(plan: Plan): Record<string, string> {
  const { scenario, engines, gpus, verdict } = plan;
  const { traffic, target, fleet, operations, currency, kvPrecision } = scenario;
  const money = moneyIn(currency);
  const statistic = target.ttftPercentile === 'typical' ? 'typical' : `p${target.ttftPercentile}`;
  const speedup = operations.assumedCompiledSpeedup;
  const quote = scenario.prices.hostedUsdPerMillion;
  const { option } = verdict;
  const rows = {
    Model: listed([describeModel(plan), kvPrecision && `${precisionName(kvPrecision)} KV cache`]),
    Traffic: describeVolume(plan),
    'Tokens a request': listed([
      describeShape(traffic),
      traffic.sharedPrefixShare && `${formatPercent(traffic.sharedPrefixShare)} of the input shared`,
    ]),
    Peak: `${formatNumber(traffic.peakToMean)}× the mean`,
    Fleet: `${formatPercent(fleet.headroom)} headroom, at least ${formatCount(fleet.minReplicas, 'replica')}`,
    'TTFT limit': target.ttftMs === null ? 'none' : `${formatNumber(target.ttftMs)} ms, ${statistic}`,
    'Speed a user': target.tokPerSPerUser === null ? 'any' : `${formatNumber(target.tokPerSPerUser)} tok/s`,
    Engines: listed(engines.map(({ name }) => name)),
    GPUs: scenario.gpus ? listed(gpus.map(({ name }) => name)) : 'any',
    Curves: describeCurves(scenario),
    'GPU price':
      option && `${money(option.price.usdPerGpuHour)} an hour for one ${option.setup.gpu.name} (${option.price.basis})`,
    Machines: option && option.price.gpusPerMachine > 1 && `billed in lots of ${option.price.gpusPerMachine} GPUs`,
    'Owned servers': scenario.ownership.isChosen && describeOwnership(scenario),
    'Hosted quote': quote && `${money(quote.input)} per 1M input, ${money(quote.output)} per 1M output`,
    'Model changes': `${formatNumber(operations.modelChangesPerMonth)} a month`,
    'Engineer time': `${money(operations.engineerHourUsd)} an hour, assumed`,
    ...Object.fromEntries(engines.map((engine) => [`A change on ${engine.name}`, describeEffort(engine, scenario)])),
    'Compiled speed-up': speedup !== null && `${formatPercent(speedup)}, assumed`,
    Situation: listed([
      operations.smallTeam && 'a small team',
      operations.firstDeployment && 'the workload is not known yet',
      operations.nonNvidia && 'more than NVIDIA is needed',
      operations.dataStaysOnSite && 'data stays on site',
    ]),
    'Exchange rate': currency && `${formatNumber(currency.perUsd)} ${currency.code} to the US dollar`,
  };
  return Object.fromEntries(Object.entries(rows).flatMap(([name, value]) => (value ? [[name, value]] : [])));
}
