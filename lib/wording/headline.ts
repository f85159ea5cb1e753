import { groupBy, minBy } from '../base/collections';
import { formatPercent } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { chosenWayOf } from '../cost/ownership';
import { TIE } from '../cost/staircase';
import type { Option } from '../options/pricing';
import type { RuledOut } from '../options/sizing';
import type { Plan } from '../plan/plan';
import { describeChoice, describeCost, describeFleet, describeReplica, describeTotal } from './option';
import { periodOf } from './period';
import { describeRuledOut } from './reasons';

/** Its whole bill, unless that would look the same as the verdict's, as two rounded estimates can. */
function describeDearer(winner: Option, rival: Option, money: Money): string {
  const extraUsd = rival.bill.totalUsd - winner.bill.totalUsd;
  const { name } = rival.server.engine;
  if (rival.bill.gpusUsd <= winner.bill.gpusUsd * TIE) {
    const cause = rival.bill.isBatch ? 'because it takes longer to start' : 'in engineer time';
    return `${name} would cost ${describeCost(rival, extraUsd, money)} more ${periodOf(rival)}, ${cause}.`;
  }
  const looksSame = money.rough(rival.bill.totalUsd) === money.rough(winner.bill.totalUsd);
  const cost = looksSame ? `${formatPercent(extraUsd / winner.bill.totalUsd)} more` : describeTotal(rival, money);
  return `${name} would cost ${cost}, on ${describeFleet(rival)}.`;
}

/** The one thing that a verdict says of the engines, with one figure: how the next engine's bill compares. */
export function describeEngines(option: Option, { verdict: { runnerUp, tieBreak }, scenario, engines }: Plan): string {
  const { name } = option.server.engine;
  if (engines.length === 1) return 'No other engine is switched on.';
  if (!runnerUp) {
    return option.tier === 'own'
      ? 'This is the cheapest fleet on your own measurements.'
      : 'No other engine has an eligible set-up that meets your limits.';
  }
  if (!tieBreak) return describeDearer(option, runnerUp, moneyIn(scenario.currency));
  const grounds = {
    evidence: `but only ${name}'s bill rests on a measured run`,
    rule: `so a rule of thumb chose ${name}`,
    default: 'and no rule of thumb separates them',
  };
  return `${runnerUp.server.engine.name} costs the same to within 2%, ${grounds[tieBreak]}.`;
}

/** The most useful reason among several: a near miss on the target says more than a GPU that was always too small. */
export function mainObstacle(ruledOut: readonly RuledOut[]): RuledOut | undefined {
  const byCode = groupBy(ruledOut, ({ code }) => code);
  const nearest = byCode.get('target-missed') ?? byCode.get('load-not-measured') ?? ruledOut;
  return minBy(nearest, ({ server, code }) => [
    code === 'not-measured' ? 1 : 0,
    -server.gpusPerReplica * server.gpu.bandwidthGbPerS,
  ]);
}

function describeNoVerdict({ unpriced, ruledOut, scenario }: Plan): { headline: string; reasons: string[] } {
  if (unpriced[0]) {
    const missing = chosenWayOf(scenario) === 'owned' ? 'server price' : 'list price';
    const reason = `${describeReplica(unpriced[0].server)} meets your limits, but has no ${missing} in a machine that holds it. Give it one to get a bill.`;
    return { headline: 'A price is needed', reasons: [reason] };
  }
  const tooLong = ruledOut.find(({ code }) => code === 'context-too-long');
  if (tooLong) {
    const reasons = [`${describeRuledOut(tooLong)} Shorten the requests, or choose a model with a longer context.`];
    return { headline: 'The requests are too long for this model', reasons };
  }
  const closest = mainObstacle(ruledOut);
  const reasons = closest
    ? [
        `Take ${closest.server.engine.name} on ${describeReplica(closest.server)}, for example. ${describeRuledOut(closest)}`,
      ]
    : [];
  // That is a gap in the evidence, and says nothing against the set-up.
  const isUnknown = closest?.code === 'load-not-measured';
  const remedy = isUnknown ? 'Pin another concurrency' : 'Loosen the target, allow more GPUs or a lower precision';
  reasons.push(`${remedy}, or bring a curve of your own.`);
  return { headline: `No set-up ${isUnknown ? 'is known to meet' : 'meets'} your limits`, reasons };
}

export const headlineOf = (plan: Plan): string =>
  plan.verdict.option ? `Run ${describeChoice(plan.verdict.option)}` : describeNoVerdict(plan).headline;

export const whyNoVerdict = (plan: Plan): string[] => describeNoVerdict(plan).reasons;
