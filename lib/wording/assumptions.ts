import { formatNumber } from '../base/format';
import { moneyIn } from '../base/money';
import type { Engine } from '../catalog/schema';
import { changeEffortOf } from '../cost/bill';
import { chosenWayOf } from '../cost/ownership';
import type { Plan } from '../plan/plan';
import { valueAt } from '../scenario/paths';
import type { Scenario } from '../scenario/schema';
import { isAgent } from '../scenario/uses';
import { describeField, isUnset, SCENARIO_FIELDS } from './fields';

const listed = (parts: readonly unknown[]): string => parts.filter(Boolean).join(', ');

function describeEffort(engine: Engine, scenario: Scenario): string {
  const { hoursPerChange, upkeepHoursPerMonth, buildMinutes, loadSeconds } = changeEffortOf(engine, scenario);
  return listed([
    `${formatNumber(hoursPerChange)} h of work per model change, assumed`,
    buildMinutes && `${formatNumber(buildMinutes)} min to build`,
    `${formatNumber(loadSeconds)} s to load`,
    upkeepHoursPerMonth && `${formatNumber(upkeepHoursPerMonth)} h of upkeep per month, assumed`,
  ]);
}

/** Fields that do not move the verdict's bill, or that another row gives. */
const LEFT_OUT = /^(version|scaling\.|operations\.engines|prices\.(listed|gpusPerMachine|billing)|ownership\.listed)/;

/** Nobody waits on a batch, and it runs once. */
const NOT_FOR_A_BATCH =
  /^(target\.|traffic\.peakToMean|operations\.(modelChangesPerMonth|engineerHourUsd)|budget|forecast\.|fleet\.hasSpare)/;

/** The inputs behind a plan, by name, as a memo lists them. */
export function assumptionsOf({ scenario, engines, verdict: { option } }: Plan): Record<string, string> {
  const money = moneyIn(scenario.currency);
  const { batch, people } = scenario.traffic;
  const applies = (path: string) =>
    !LEFT_OUT.test(path) &&
    !(batch && NOT_FOR_A_BATCH.test(path)) &&
    !(isAgent(people?.use) && path === 'traffic.peakToMean') &&
    (chosenWayOf(scenario) === 'owned' || !path.startsWith('ownership.'));
  const fields = SCENARIO_FIELDS.filter(([path]) => applies(path) && !isUnset(valueAt(scenario, path)));
  return Object.fromEntries([
    ...fields.map(([path, field]) => [field.label, describeField(scenario, path, field)]),
    ...(option
      ? [
          [
            'GPU price',
            `${money(option.price.usdPerGpuHour)} per hour for one ${option.server.gpu.name} (${option.price.basis})`,
          ],
        ]
      : []),
    ...(batch ? [] : engines).map((engine) => [`Running ${engine.name}`, describeEffort(engine, scenario)]),
  ]);
}
