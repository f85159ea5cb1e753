import { type EngineSummary, reachVerdict, summariseEngines, type Verdict } from '../advice/verdict';
import type { Curve, Gpu } from '../catalog/schema';
import { replicasFor } from '../cost/fleet';
import { type Context, contextOf } from '../options/context';
import { isContender } from '../options/eligibility';
import { type Market, marketOf } from '../options/market';
import { billOffer, byBill, type Option, type SizedOption } from '../options/pricing';
import type { RuledOut } from '../options/sizing';
import type { Scenario } from '../scenario/schema';
import { withFallbackBudgets } from './budgets';
import { mostGpusWithin } from './largest-replica';

/** An answer, with every input that produced it. */
export interface Plan extends Context {
  /** An ISO date. Lists announce changes of price ahead of time, so an API's bill depends on it. */
  today: string;
  verdict: Verdict;
  summaries: EngineSummary[];
  /** Cheapest first. */
  options: Option[];
  /** They meet the target, but have no price. */
  unpriced: SizedOption[];
  ruledOut: RuledOut[];
  /** For questions about other volumes. */
  market: Market;
}

/** Enough to ask about self-hosting. */
type UndatedPlan = Omit<Plan, 'today'>;

function planIn(context: Context): UndatedPlan {
  const market = marketOf(context);
  const options = withFallbackBudgets(market.offers.map((offer) => billOffer(offer, context)).sort(byBill));
  const verdict = reachVerdict(context, market, options);
  return {
    ...context,
    verdict,
    summaries: summariseEngines(context, options, verdict),
    options,
    unpriced: market.unpriced.map((sizing) => ({
      ...sizing,
      replicas: replicasFor(sizing.capacityTokPerS, context.usage),
    })),
    ruledOut: market.ruledOut,
    market,
  };
}

/** scenario → set-ups → curve → capacity → bill → cheapest. `published` holds the model's curves. */
export const plan = (scenario: Scenario, published: readonly Curve[], today: string): Plan => ({
  today,
  ...planIn(contextOf(scenario, published)),
});

export interface Narrowing {
  couldWin?: (gpu: Gpu) => boolean;
  /** Only a verdict clearly below this bill is of interest. Any other may be wrong, and its figure to budget too high. */
  belowUsd?: number;
}

/** The same verdict, sooner, for a what-if: it sizes only what is eligible, and what the caller does not rule out. */
export function planOfContenders(
  scenario: Scenario,
  published: readonly Curve[],
  { couldWin = () => true, belowUsd }: Narrowing = {},
): UndatedPlan {
  const context = contextOf(scenario, published);
  const gpus = context.gpus.filter(couldWin);
  const narrow = planIn({
    ...context,
    gpus: gpus.filter((gpu) => isContender(gpu, context)),
    mostGpusPerReplica: belowUsd === undefined ? undefined : mostGpusWithin(belowUsd, context),
  });
  return narrow.market.isOpenToAll ? planIn({ ...context, gpus }) : narrow;
}
