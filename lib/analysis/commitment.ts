import { oncePer } from '../base/cache';
import { groupBy } from '../base/collections';
import { HOURS_PER_MONTH } from '../base/units';
import { type Bill, overheadUsd } from '../cost/bill';
import { priceOf } from '../cost/gpu-price';
import { termDiscountsOf } from '../cost/list-rate';
import { MONTHS_PER_YEAR } from '../cost/ownership';
import { Staircase } from '../cost/staircase';
import { marketOf } from '../options/market';
import type { Offer } from '../options/pricing';
import type { Plan } from '../plan/plan';
import type { Prices } from '../scenario/prices';

/** A rate for committing to one kind of machine, and the fleets that one engine makes of that machine. */
export interface Contract {
  staircase: Staircase<Offer>;
  /** Null where the GPU is rented only for a term, so the commitment must hold the whole fleet. */
  onDemandUsdPerGpuHour: number | null;
  usdPerGpuHour: number;
  /** A commitment is for whole machines of this many GPUs. */
  gpusPerMachine: number;
  /** Null for the user's quote, which holds for the forecast's months. */
  termMonths: number | null;
}

const billedAs = (billing: Prices['billing'], { scenario }: Plan): Plan['scenario'] =>
  billing === scenario.prices.billing ? scenario : { ...scenario, prices: { ...scenario.prices, billing } };

const staircaseBilledAs = (billing: Prices['billing'], plan: Plan): Staircase<Offer> =>
  marketOf({ ...plan, scenario: billedAs(billing, plan) }, 'rented').staircase;

/** Whichever billing the scenario chose, a commitment is weighed against the rate on demand. */
export const onDemandStaircaseOf = oncePer((plan: Plan): Staircase<Offer> => staircaseBilledAs('on-demand', plan));

/** A staircase's set-ups in groups, with a staircase for each. */
export const splitBy = ({ items, usage }: Staircase<Offer>, keyOf: (offer: Offer) => string): Staircase<Offer>[] =>
  [...groupBy(items, keyOf).values()].map((offers) => new Staircase(offers, usage));

export const engineAndGpuOf = ({ sizing: { server } }: Pick<Offer, 'sizing'>): string =>
  `${server.engine.id}/${server.gpu.id}`;

const byMachine = (staircase: Staircase<Offer>): Staircase<Offer>[] =>
  splitBy(staircase, (offer) => `${engineAndGpuOf(offer)}/${offer.price.gpusPerMachine}`);

const contractsOn = oncePer((onDemand: Staircase<Offer>, prices: Prices): Contract[] => {
  const discounts = termDiscountsOf({ ...prices, billing: 'on-demand' });
  return byMachine(onDemand).flatMap((staircase): Contract[] => {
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

/** Some sellers rent their newest GPUs for a year or not at all. */
const termOnlyContractsOf = oncePer((plan: Plan): Contract[] => {
  const [onDemand, reserved] = [billedAs('on-demand', plan), billedAs('reserved', plan)];
  const gpus = plan.gpus.filter(({ id }) => !priceOf(id, onDemand, 'rented') && priceOf(id, reserved, 'rented'));
  if (gpus.length === 0) return [];
  return byMachine(staircaseBilledAs('reserved', plan)).flatMap((staircase) => {
    const { sizing, price } = staircase.items[0] as Offer;
    if (!gpus.includes(sizing.server.gpu)) return [];
    const quote = plan.scenario.prices.committedGpuHourUsd[sizing.server.gpu.id];
    return {
      staircase,
      onDemandUsdPerGpuHour: null,
      usdPerGpuHour: quote || price.usdPerGpuHour,
      gpusPerMachine: price.gpusPerMachine,
      termMonths: quote ? null : MONTHS_PER_YEAR,
    };
  });
});

/** The commitments on offer that last no longer than this. */
export const contractsWithin = (months: number, plan: Plan): Contract[] =>
  [...contractsOn(onDemandStaircaseOf(plan), plan.scenario.prices), ...termOnlyContractsOf(plan)].filter(
    ({ termMonths }) => (termMonths ?? 0) <= months,
  );

/** The counts of GPUs nearest to this one that can be committed to. */
export const wholeMachinesNear = (gpus: number, { gpusPerMachine }: Contract): number[] =>
  [Math.floor, Math.ceil].map((round) => Math.max(1, round(gpus / gpusPerMachine)) * gpusPerMachine);

/** A month's bill, with this many GPUs paid for in every hour and the rest on demand. */
export function usdUnder(contract: Contract, committedGpus: number, bill: Bill): number {
  const onDemandGpus = Math.max(0, bill.billedGpus - committedGpus);
  const { usdPerGpuHour, onDemandUsdPerGpuHour } = contract;
  // Without a rate on demand, a fleet that runs slow takes a larger commitment.
  const usdPerHour = committedGpus * usdPerGpuHour + onDemandGpus * (onDemandUsdPerGpuHour ?? usdPerGpuHour);
  return usdPerHour * HOURS_PER_MONTH + overheadUsd(bill);
}
