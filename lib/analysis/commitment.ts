import { oncePer } from '../base/cache';
import { groupBy } from '../base/collections';
import { HOURS_PER_MONTH } from '../base/units';
import { type Bill, overheadUsd } from '../cost/bill';
import { termDiscountsOf } from '../cost/list-rate';
import { Staircase } from '../cost/staircase';
import { marketOf } from '../options/market';
import type { Offer } from '../options/pricing';
import type { Plan } from '../plan/plan';
import type { Prices } from '../scenario/prices';

/** A rate for committing to one kind of machine, and the fleets that one engine makes of that machine on demand. */
export interface Contract {
  staircase: Staircase<Offer>;
  onDemandUsdPerGpuHour: number;
  usdPerGpuHour: number;
  /** A commitment is for whole machines of this many GPUs. */
  gpusPerMachine: number;
  /** Null for the user's quote, which holds for the forecast's months. */
  termMonths: number | null;
}

/** Whichever billing the scenario chose, a commitment is weighed against the rate on demand. */
export function onDemandStaircaseOf(plan: Plan): Staircase<Offer> {
  const { scenario } = plan;
  const prices = { ...scenario.prices, billing: 'on-demand' as const };
  return marketOf({ ...plan, scenario: { ...scenario, prices } }, 'rented').staircase;
}

/** A staircase's set-ups in groups, with a staircase for each. */
export const splitBy = ({ items, usage }: Staircase<Offer>, keyOf: (offer: Offer) => string): Staircase<Offer>[] =>
  [...groupBy(items, keyOf).values()].map((offers) => new Staircase(offers, usage));

export const engineAndGpuOf = ({ sizing: { server } }: Pick<Offer, 'sizing'>): string =>
  `${server.engine.id}/${server.gpu.id}`;

const contractsOn = oncePer((onDemand: Staircase<Offer>, prices: Prices): Contract[] => {
  const discounts = termDiscountsOf({ ...prices, billing: 'on-demand' });
  const machines = splitBy(onDemand, (offer) => `${engineAndGpuOf(offer)}/${offer.price.gpusPerMachine}`);
  return machines.flatMap((staircase): Contract[] => {
    const { sizing, price } = staircase.items[0] as Offer;
    const gpu = sizing.server.gpu.id;
    const { usdPerGpuHour, gpusPerMachine } = price;
    const machine = { staircase, onDemandUsdPerGpuHour: usdPerGpuHour, gpusPerMachine };
    const quote = prices.committedGpuHourUsd[gpu];
    if (quote) return [{ ...machine, usdPerGpuHour: quote, termMonths: null }];
    // A listed discount is off a listed rate, and says nothing of the user's own seller.
    const listed = prices.gpuHourUsd[gpu] ? [] : Object.entries(discounts[gpu] ?? {});
    return listed.map(([months, { share, gpus }]) => ({
      ...machine,
      usdPerGpuHour: usdPerGpuHour * (1 - share),
      gpusPerMachine: Math.max(gpusPerMachine, gpus),
      termMonths: Number(months),
    }));
  });
});

/** The commitments on offer that last no longer than this. */
export const contractsWithin = (months: number, plan: Plan): Contract[] =>
  contractsOn(onDemandStaircaseOf(plan), plan.scenario.prices).filter(({ termMonths }) => (termMonths ?? 0) <= months);

/** The counts of GPUs nearest to this one that can be committed to. */
export const wholeMachinesNear = (gpus: number, { gpusPerMachine }: Contract): number[] =>
  [Math.floor, Math.ceil].map((round) => Math.max(1, round(gpus / gpusPerMachine)) * gpusPerMachine);

/** A month's bill, with this many GPUs paid for in every hour and the rest on demand. */
export function usdUnder(contract: Contract, committedGpus: number, bill: Bill): number {
  const onDemandGpus = Math.max(0, bill.billedGpus - committedGpus);
  const usdPerHour = committedGpus * contract.usdPerGpuHour + onDemandGpus * contract.onDemandUsdPerGpuHour;
  return usdPerHour * HOURS_PER_MONTH + overheadUsd(bill);
}
