import { toDigits } from '../base/statistics';
import type { Rule } from '../catalog/schema';
import { meanTokPerS } from '../cost/fleet';
import type { Staircase, Step } from '../cost/staircase';
import type { Context } from '../options/context';
import { byRank, type Offer } from '../options/pricing';
import type { Sizing } from '../options/sizing';
import { secondsPerToken } from '../performance/interpolate';
import { cachedShareOf } from '../performance/types';
import { tokensPerMonthPer } from '../scenario/volume';
import { chooseByRule, matchingRules } from './decision-table';

export interface Choice {
  /** Null where nothing meets the target. */
  offer: Offer | null;
  /** What chose among engines whose bills are level. Null where one engine is cheapest outright. */
  tieBreak: 'evidence' | 'rule' | 'default' | null;
  rule: Rule | null;
  matchingRules: Rule[];
}

/** Little's law at the peak, with the speed of a lightly loaded replica. */
function requestsAtOnce({ scenario, usage }: Context, outputTokensPerMonth: number, offer?: Offer): number | null {
  if (scenario.traffic.concurrentUsers !== undefined) {
    return toDigits(outputTokensPerMonth / tokensPerMonthPer('concurrentUsers', scenario), 12);
  }
  const lightest = offer?.sizing.curve.points[0];
  return lightest ? meanTokPerS({ outputTokensPerMonth }) * usage.peakToMean * secondsPerToken(lightest) : null;
}

/** Such an estimate is another engine's speed plus the cost of a build, so it is no rival worth naming. */
export const isUnrunBuild = ({ server, tier }: Sizing): boolean =>
  server.engine.compiled === true && tier === 'estimate';

const engineOf = ({ item }: Step<Offer>): string => item.sizing.server.engine.id;
const rankOf = ({ item, totalUsd }: Step<Offer>) => ({ totalUsd, sizing: item.sizing });

/** The cheapest set-up wins. Among those level with it, one that was run comes first, and then the decision table chooses. */
export function choose(staircase: Staircase<Offer>, outputTokensPerMonth: number, context: Context): Choice {
  const { operations } = context.scenario;
  const level = staircase
    .stepsAt(outputTokensPerMonth)
    .toSorted((a, b) => byRank(rankOf(a), rankOf(b)))
    .filter(({ item }, index) => index === 0 || !isUnrunBuild(item.sizing));
  const rules = matchingRules({
    nonNvidia: operations.nonNvidia,
    firstDeployment: operations.firstDeployment,
    smallTeam: operations.smallTeam,
    modelChangesPerMonth: staircase.usage.deadlineHours ? null : staircase.usage.modelChangesPerMonth,
    sharedPrefixShare: cachedShareOf(context.workload),
    modelParamsB: context.model.totalParamsB,
    requestsAtOnce: requestsAtOnce(context, outputTokensPerMonth, level[0]?.item),
    replicas: level[0]?.replicas ?? null,
  });
  const run = level.filter(({ item }) => item.sizing.tier !== 'estimate');
  // A tie never goes to a compiled engine.
  const finalists = (run.length > 0 ? run : level).filter(
    ({ item }, index) => index === 0 || !item.sizing.server.engine.compiled,
  );
  const { engine, rule } = chooseByRule(rules, finalists.map(engineOf));
  const offer = finalists.find((step) => engineOf(step) === engine)?.item ?? null;
  const isAlone = (steps: Step<Offer>[]) => steps.every((step) => engineOf(step) === engine);
  if (isAlone(level)) return { offer, tieBreak: null, rule: null, matchingRules: rules };
  if (run.length > 0 && isAlone(run)) return { offer, tieBreak: 'evidence', rule: null, matchingRules: rules };
  return { offer, tieBreak: rule ? 'rule' : 'default', rule, matchingRules: rules };
}
