import { capacityOfExisting, type EngineOnExisting, type ExistingFleet } from '../analysis/existing-gpus';
import { groupBy } from '../base/collections';
import { formatCount, formatList, formatNumber } from '../base/format';
import { gpuById } from '../catalog/catalog';
import type { Plan } from '../plan/plan';
import type { Scenario } from '../scenario/schema';
import { mainObstacle } from './headline';
import { describeRuledOut } from './reasons';
import { describeAmount, unitNameOf } from './threshold';

/** "120 people (90 to 150)". */
export function describeServed(
  { outputTokensPerMonth, outputTokensRange: range, sizing }: ExistingFleet,
  scenario: Scenario,
): string {
  const amountOf = (tokens: number) => describeAmount('down', tokens, scenario);
  // Rounded down, a part of one person or request would read as none at all.
  const amount = amountOf(outputTokensPerMonth) === '0' ? 'under 1' : amountOf(outputTokensPerMonth);
  const served = `${amount} ${unitNameOf(scenario)}`;
  if (range && amountOf(range.low) !== amountOf(range.high))
    return `${served} (${amountOf(range.low)} to ${amountOf(range.high)})`;
  return !range && sizing.point.limitedBy === 'end-of-curve' ? `at least ${served}` : served;
}

/** How many more GPUs to get, or why none would help. */
export function describeShortfall({ best, gpusShort, ruledOut }: EngineOnExisting, count: number): string {
  if (gpusShort === null) {
    const obstacle = mainObstacle(ruledOut);
    return obstacle
      ? `More of them would not help. ${describeRuledOut(obstacle)}`
      : 'Nothing is known about it on this GPU.';
  }
  if (gpusShort === 0) return 'That is enough for your traffic.';
  const needed = `Your traffic needs ${formatNumber(count + gpusShort)}: get ${formatCount(gpusShort, 'more GPU')}.`;
  return best ? needed : `No replica that meets your target fits on so few. ${needed}`;
}

/** A line for each engine, or for several that fare alike. Empty unless the scenario has GPUs of its own. */
export function describeExisting(plan: Plan): string[] {
  const { existing } = plan.scenario.fleet;
  if (!existing) return [];
  const cards = `${formatNumber(existing.count)} × ${gpuById(existing.gpu).name}`;
  const byOutcome = groupBy(capacityOfExisting(plan, existing), (each) => {
    const served = each.best ? describeServed(each.best, plan.scenario) : 'none of your traffic';
    return `${served}. ${describeShortfall(each, existing.count)}`;
  });
  return [...byOutcome].map(([outcome, alike]) => {
    const engines = formatList(alike.map(({ engine }) => engine.name));
    return `With ${engines}, your ${cards} can serve ${outcome}`;
  });
}
