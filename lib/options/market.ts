import { recentCache } from '../base/cache';
import { priceOf } from '../cost/gpu-price';
import { chosenWayOf } from '../cost/ownership';
import { Staircase } from '../cost/staircase';
import type { Context } from './context';
import { exclusionsOf } from './eligibility';
import { type Offer, offerOf } from './pricing';
import { isSized, type RuledOut, type Sizing, sizeSetups } from './sizing';

/** All that a scenario has to choose from, to rent or to own. It is the same object at every volume. */
export interface Market {
  offers: Offer[];
  /** Nothing could win, so everything may. */
  isOpenToAll: boolean;
  /** Of the offers that can win. */
  staircase: Staircase<Offer>;
  /** They meet the target, but have no price. */
  unpriced: Sizing[];
  ruledOut: RuledOut[];
}

const recentMarkets = recentCache<Market>(16);

export function marketOf(context: Context, way = chosenWayOf(context.scenario)): Market {
  const { scenario, usage } = context;
  const { gpus, prices, ownership, fleet, operations, traffic } = scenario;
  const results = sizeSetups(context);
  const inputs = [
    way,
    gpus,
    scenario.fineTune,
    prices,
    ownership,
    fleet,
    operations,
    usage.peakToMean,
    usage.team,
    usage.deadlineHours,
    traffic.concurrentUsers === undefined,
  ];
  return recentMarkets(results, inputs, () => {
    const tariffs = new Map(context.gpus.map((gpu) => [gpu, priceOf(gpu.id, scenario, way)]));
    const priceFor = ({ server }: Sizing) => tariffs.get(server.gpu)?.(server.gpusPerReplica);
    const sized = results.filter(isSized);
    const priced = sized.filter(priceFor);
    const exclusions = exclusionsOf(priced, context, way);
    const isOpenToAll = !exclusions.includes(null);
    const offers = priced.flatMap((sizing, index) => {
      const price = priceFor(sizing);
      return price ? offerOf(sizing, price, context, isOpenToAll ? null : (exclusions[index] ?? null)) : [];
    });
    // What the chosen provider does not rent is no option, unless the user asked about it or nothing else is left.
    const isListed = ({ server, tier }: Sizing) =>
      way === 'owned' || !prices.provider || priced.length === 0 || tier === 'own' || gpus?.includes(server.gpu.id);
    return {
      offers,
      isOpenToAll,
      staircase: new Staircase(
        offers.filter(({ exclusion }) => !exclusion),
        usage,
      ),
      unpriced: sized.filter((sizing) => !priceFor(sizing) && isListed(sizing)),
      ruledOut: results.filter((result) => !isSized(result)),
    };
  });
}
