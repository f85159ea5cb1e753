import { toDigits } from '../base/statistics';
import type { Rule } from '../catalog/schema';
import { type Bill, billForReplicas, monthlyBill, replicaUsdPerHour, type Usage } from '../cost/bill';
import { meanTokPerS, replicasFor } from '../cost/fleet';
import type { Context } from '../options/context';
import { handicapOf, type Option, TIE_LEAD } from '../options/pricing';
import { slowTokPerSOf } from '../options/sizing';
import { secondsPerToken } from '../performance/interpolate';
import { tokensPerMonthPer } from '../scenario/volume';
import { chooseByRule, matchingRules } from './decision-table';

/** The options that an engine is chosen from. They do not depend on volume or cadence, so what-ifs are cheap. */
export interface Contest {
  context: Context;
  options: readonly Option[];
  /** The options are like for like, so money may decide. */
  isRanked: boolean;
  /** Where money may not decide: the set-ups of the first engine on offer, whose fleet the rules of thumb judge. */
  yardsticks: readonly Option[];
}

export interface Standing {
  engine: string;
  option: Option;
  bill: Bill;
}

export interface Outcome {
  engine: string | null;
  decidedBy: 'money' | 'tie-break' | 'rule-of-thumb';
  /** The rule that chose, if one did. */
  rule: Rule | null;
  matchingRules: Rule[];
  /** Each engine's cheapest option, cheapest first. */
  standings: Standing[];
}

/** How far below the dearer bill the cheaper one is. */
export const leadOver = (cheaper: Bill, dearer: Bill): number => 1 - cheaper.totalUsd / dearer.totalUsd;

export function standingsAt(options: readonly Option[], usage: Usage): Standing[] {
  const byEngine = new Map<string, Standing>();
  for (const option of options) {
    const engine = option.setup.engine.id;
    const bill = monthlyBill(option.replica, usage);
    const held = byEngine.get(engine);
    const savingUsd = held ? held.bill.totalUsd - bill.totalUsd : Infinity;
    const isRoomier = held !== undefined && option.atFullLoad.allOnOutput < held.option.atFullLoad.allOnOutput;
    if (savingUsd > 0.005 || (savingUsd > -0.005 && isRoomier)) byEngine.set(engine, { engine, option, bill });
  }
  return [...byEngine.values()].sort((a, b) => a.bill.totalUsd - b.bill.totalUsd);
}

/** Drops the set-ups that no volume would choose: some replicas of another, sold singly, carry as much for less. */
export function contenders(options: readonly Option[], tokPerSOf = slowTokPerSOf): Option[] {
  const rows = options.map((option) => ({
    option,
    rate: replicaUsdPerHour(option.replica) * handicapOf(option),
    tokPerS: tokPerSOf(option),
  }));
  const rivals = rows.filter(({ option }) => option.price.gpusPerMachine === 1);
  const isBeaten = ({ option, rate, tokPerS }: (typeof rows)[number]) =>
    rivals.some(
      (rival) =>
        Math.max(1, Math.ceil(tokPerS / rival.tokPerS)) * rival.rate < rate &&
        rival.option.setup.engine === option.setup.engine,
    );
  return rows.filter((row) => !isBeaten(row)).map(({ option }) => option);
}

/** The hardware that a plan at this usage would choose, so that a what-if agrees with planning again. */
function cautiousChoice(options: readonly Option[], usage: Usage): Pick<Standing, 'option' | 'bill'> | undefined {
  let chosen: Option | undefined;
  let chosenUsd = Infinity;
  for (const option of options) {
    const slowTokPerS = slowTokPerSOf(option);
    const usd = slowTokPerS
      ? billForReplicas(option.replica, replicasFor(slowTokPerS, usage), usage).totalUsd * handicapOf(option)
      : Infinity;
    const isRoomier = !chosen || option.atFullLoad.allOnOutput < chosen.atFullLoad.allOnOutput;
    if (usd < chosenUsd || (usd === chosenUsd && isRoomier)) [chosen, chosenUsd] = [option, usd];
  }
  return chosen && { option: chosen, bill: monthlyBill(chosen.replica, usage) };
}

/** Little's law at the peak, with the speed of a lightly loaded replica. */
function requestsAtOnce({ scenario }: Context, usage: Usage, option: Option | undefined): number | null {
  if (scenario.traffic.concurrentUsers !== undefined) {
    return toDigits(usage.outputTokensPerMonth / tokensPerMonthPer('concurrentUsers', scenario), 12);
  }
  const lightest = option?.curve.points[0];
  return lightest ? meanTokPerS(usage) * usage.peakToMean * secondsPerToken(lightest) : null;
}

/** The lowest total wins. The decision table settles a tie, and any contest that is not like for like. */
export function outcomeAt({ context, options, isRanked, yardsticks }: Contest, usage: Usage): Outcome {
  const { operations, traffic } = context.scenario;
  const standings = standingsAt(options, usage);
  const [leader] = standings;
  const fleet = isRanked ? leader : cautiousChoice(yardsticks, usage);
  const rules = matchingRules({
    nonNvidia: operations.nonNvidia,
    firstDeployment: operations.firstDeployment,
    smallTeam: operations.smallTeam,
    modelChangesPerMonth: usage.modelChangesPerMonth,
    sharedPrefixShare: traffic.sharedPrefixShare,
    modelParamsB: context.model.totalParamsB,
    requestsAtOnce: requestsAtOnce(context, usage, fleet?.option),
    replicas: fleet?.bill.replicas ?? null,
  });
  const level =
    isRanked && leader ? standings.filter(({ bill }) => leadOver(leader.bill, bill) <= TIE_LEAD) : standings;
  if (isRanked && leader && level.length === 1) {
    return { engine: leader.engine, decidedBy: 'money', rule: null, matchingRules: rules, standings };
  }
  // Catalogue order, not price order: where no rule speaks, an estimate must still not pick the engine.
  const onOffer = context.engines.map(({ id }) => id).filter((id) => level.some(({ engine }) => engine === id));
  const { engine, rule } = chooseByRule(rules, onOffer);
  return { engine, decidedBy: isRanked ? 'tie-break' : 'rule-of-thumb', rule, matchingRules: rules, standings };
}
