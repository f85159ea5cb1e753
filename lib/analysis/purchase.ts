import type { Standing } from '../advice/comparison';
import { minBy } from '../base/collections';
import type { Engine } from '../catalog/schema';
import type { Bill } from '../cost/bill';
import { machineGpusFor } from '../cost/fleet';
import { type Machine, MONTHS_PER_YEAR, serverCosts, serverOf } from '../cost/ownership';
import { TIE } from '../cost/staircase';
import { billOffer, type Option, type SizedOption } from '../options/pricing';
import type { Plan } from '../plan/plan';
import { contractsWithin, usdUnder, wholeMachinesNear } from './commitment';
import { fleetsOf, optionOn, staircaseOf } from './ways';

/** Buying the cheapest owned fleet, against renting the cheapest rented one. */
export interface Purchase {
  server: Machine;
  servers: number;
  usd: number;
  /** The owned bill without its capital. */
  runningUsdPerMonth: number;
  /** The rented bill less that. Null without a rent to compare. */
  savingUsdPerMonth: number | null;
  /** Null is never, or no rent to compare. */
  paybackMonth: number | null;
  /** The same at the fast and the slow end of the range, where both bills have those ends. */
  paybackMonthsAtEnds: (number | null)[];
  /** Against the lowest rent under a commitment. Null where no commitment lowers the rent. */
  againstCommitted: { monthlyUsd: number; termMonths: number | null; paybackMonth: number | null } | null;
}

/** The month in which the savings have repaid a purchase and the interest on it. Null if they never do. */
export function paybackMonth(purchaseUsd: number, savingUsdPerMonth: number, costOfCapital: number): number | null {
  const interest = costOfCapital / MONTHS_PER_YEAR;
  if (savingUsdPerMonth <= purchaseUsd * interest) return null;
  const simpleMonths = purchaseUsd / savingUsdPerMonth;
  const months = interest === 0 ? simpleMonths : -Math.log1p(-simpleMonths * interest) / Math.log1p(interest);
  return Math.max(1, Math.ceil(months - 1e-9));
}

/** Someone who would buy for years could also rent for years. */
function lowestCommittedRent(plan: Plan) {
  const rents = contractsWithin(plan.scenario.ownership.lifeYears * MONTHS_PER_YEAR, plan).flatMap((contract) => {
    const bill = optionOn(contract.staircase, plan)?.bill;
    if (!bill) return [];
    const { termMonths } = contract;
    return wholeMachinesNear(bill.billedGpus, contract).map((gpus) => ({
      monthlyUsd: usdUnder(contract, gpus, bill),
      termMonths,
    }));
  });
  return minBy(rents, ({ monthlyUsd }) => [monthlyUsd]);
}

export const machineOf = ({ server, replicas, replica }: Option, { scenario }: Plan): Machine | null =>
  serverOf(server.gpu.id, scenario.ownership, machineGpusFor(replicas, replica));

/** Null without an owned fleet, and for a batch: nobody buys servers for one. */
export function purchaseOf(plan: Plan): Purchase | null {
  const { rented, owned } = fleetsOf(plan);
  const terms = plan.scenario.ownership;
  const server = owned && machineOf(owned, plan);
  if (!server || owned.bill.isBatch) return null;
  function against(rentUsd: number | undefined, ownedBill: Bill, machine: Machine) {
    const servers = ownedBill.billedGpus / machine.gpus;
    const usd = servers * machine.usd;
    const runningUsdPerMonth = ownedBill.totalUsd - servers * serverCosts(machine, terms).capitalUsd;
    const savingUsdPerMonth = rentUsd === undefined ? null : rentUsd - runningUsdPerMonth;
    const month = savingUsdPerMonth === null ? null : paybackMonth(usd, savingUsdPerMonth, terms.costOfCapital);
    return { server: machine, servers, usd, runningUsdPerMonth, savingUsdPerMonth, paybackMonth: month };
  }
  // A budget may allow for a move to other GPUs, but a buyer has to make do with the kind that was bought.
  const offer = staircaseOf('owned', plan).items.find(({ sizing }) => sizing.key === owned.key);
  const paybackMonthsAtEnds = (['low', 'high'] as const).flatMap((end) => {
    const [ownedBill, rentedBill] = [offer && billOffer(offer, plan), rented].map((way) =>
      way?.billRange ? way.billRange[end] : way?.bill,
    );
    return ownedBill && rentedBill ? [against(rentedBill.totalUsd, ownedBill, server).paybackMonth] : [];
  });
  const committed = lowestCommittedRent(plan);
  const isLower = committed && rented && committed.monthlyUsd * TIE < rented.bill.totalUsd;
  return {
    ...against(rented?.bill.totalUsd, owned.bill, server),
    paybackMonthsAtEnds,
    againstCommitted: isLower
      ? { ...committed, paybackMonth: against(committed.monthlyUsd, owned.bill, server).paybackMonth }
      : null,
  };
}

export const cardsOf = ({ replicas, server }: SizedOption): number => replicas * server.gpusPerReplica;

export interface EngineCards {
  engine: Engine;
  cards: number;
}

/** The cards that the verdict's engine and its nearest rival need, at the speeds of a pair on the verdict's GPU. Fewer first. */
export function cardsLikeForLike({ verdict: { option, comparison } }: Plan): [EngineCards, EngineCards] | null {
  const rival = comparison && !comparison.isOnAnotherGpu && comparison.rivals[0];
  if (!option || !rival) return null;
  const cardsFor = ({ engine, bill }: Pick<Standing, 'engine' | 'bill'>) => ({
    engine,
    cards: bill.replicas * option.server.gpusPerReplica,
  });
  const [chosen, other] = [cardsFor({ engine: option.server.engine, bill: option.bill }), cardsFor(rival)];
  return chosen.cards <= other.cards ? [chosen, other] : [other, chosen];
}
