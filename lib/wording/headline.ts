import { groupBy, minBy } from '../base/collections';
import { formatPercent } from '../base/format';
import { type Money, moneyIn } from '../base/money';
import { TIE } from '../cost/staircase';
import type { Option } from '../options/pricing';
import type { RuledOut } from '../options/sizing';
import type { Plan } from '../plan/plan';
import { describeChoice, describeCost, describeFleet, describeReplica, describeTotal } from './option';
import { periodOf } from './period';
import { describeRuledOut } from './reasons';

function moneyCase(winner: Option, rival: Option, money: Money): string {
  const [name, rivalName] = [winner.server.engine.name, rival.server.engine.name];
  const total = describeTotal(rival, money);
  const extra = describeCost(rival, rival.bill.totalUsd - winner.bill.totalUsd, money);
  // Two estimates can round to the same figure.
  const rivalBill = `${total === describeTotal(winner, money) ? `${extra} more` : total} ${periodOf(rival)}`;
  const isSameFleet = winner.server.gpu === rival.server.gpu && winner.bill.billedGpus === rival.bill.billedGpus;
  if (rival.bill.gpusUsd > winner.bill.gpusUsd * TIE) {
    const grounds = rival.tier === 'estimate' && winner.tier !== 'estimate' ? ', by a cautious estimate' : '';
    return `The next engine, ${rivalName}, needs ${describeFleet(rival)}${grounds}: ${rivalBill}.`;
  }
  const gap = 1 - rival.atFullLoad.allOnOutput / winner.atFullLoad.allOnOutput;
  const edge = gap > TIE - 1 && rival.tier !== 'estimate' ? `is ${formatPercent(gap)} cheaper per token, but it ` : '';
  const fleet = isSameFleet ? 'the same GPUs' : describeFleet(rival);
  const overhead = rival.bill.isBatch ? 'longer to start' : 'more work per model change';
  return `${rivalName} ${edge}needs ${fleet} and ${overhead} than ${name}: ${rivalBill}.`;
}

function reasonFor(option: Option, { verdict: { runnerUp, tieBreak, rule }, scenario }: Plan): string {
  const name = option.server.engine.name;
  if (!runnerUp) {
    return option.tier === 'own'
      ? 'This is the cheapest fleet on your own measurements.'
      : 'No other engine here has a priced set-up that meets your limits.';
  }
  if (!tieBreak) return moneyCase(option, runnerUp, moneyIn(scenario.currency));
  const level = `${runnerUp.server.engine.name} costs the same to within 2%`;
  if (tieBreak === 'evidence') return `${level}, but only ${name}'s bill rests on a measured run.`;
  return rule
    ? `${level}, so a rule of thumb chose ${name}. ${rule.reason}`
    : `${level}, and no rule of thumb separates them.`;
}

/** The most telling reason among several: a near miss on the target says more than a GPU that was always too small. */
export function mainObstacle(ruledOut: readonly RuledOut[]): RuledOut | undefined {
  const byCode = groupBy(ruledOut, ({ code }) => code);
  const telling = byCode.get('target-missed') ?? byCode.get('load-not-measured') ?? ruledOut;
  return minBy(telling, ({ server, code }) => [
    code === 'not-measured' ? 1 : 0,
    -server.gpusPerReplica * server.gpu.bandwidthGbPerS,
  ]);
}

function describeNoVerdict({ unpriced, ruledOut, scenario }: Plan): { headline: string; reasons: string[] } {
  if (unpriced[0]) {
    const missing = scenario.ownership.isChosen ? 'server price' : 'list price';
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

/** The case for the verdict, or why there is none. */
export const reasonsOf = (plan: Plan): string[] =>
  plan.verdict.option ? [reasonFor(plan.verdict.option, plan)] : describeNoVerdict(plan).reasons;
