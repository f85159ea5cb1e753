import { SECONDS_PER_HOUR } from '../base/units';
import { type Bill, changeEffortOf, monthlyBill, type Replica, replicaUsdPerHour } from '../cost/bill';
import type { GpuPrice } from '../cost/gpu-price';
import { type UnitPrices, unitPrices, usdPerMillionAtFullLoad } from '../cost/unit-prices';
import type { Server } from '../performance/server';
import type { Load } from '../performance/types';
import type { Context } from './context';
import type { Exclusion } from './eligibility';
import { type Sizing, TIERS, tokPerSPerGpu } from './sizing';

/** A set-up with its price. Nothing here depends on volume. */
export interface Offer {
  sizing: Sizing;
  price: GpuPrice;
  replica: Replica;
  exclusion: Exclusion | null;
}

/** A set-up and the fleet that the user's traffic takes. */
export interface SizedOption extends Sizing {
  replicas: number;
}

/** A set-up with its one bill. */
export interface Option extends SizedOption, Omit<Offer, 'sizing'> {
  bill: Bill;
  /**
   * The bill at each end of the 80% range. `high` is the figure to budget: that of `fallback`, where moving there would cost
   * less than running slow. It is null when the slow end misses the target and there is nowhere to move.
   */
  billRange: { low: Bill; high: Bill | null; fallback?: Server } | null;
  atFullLoad: UnitPrices;
  atYourTraffic: UnitPrices;
  usdPerRequest: number;
  /** Mean load over what the fleet is planned to do. */
  utilisation: number;
}

export function offerOf(sizing: Sizing, price: GpuPrice, { scenario }: Context, exclusion: Exclusion | null): Offer {
  const { engine, gpusPerReplica } = sizing.server;
  const { basis, date, ...machine } = price;
  const replica: Replica = {
    capacityTokPerS: sizing.capacityTokPerS,
    gpusPerReplica,
    change: changeEffortOf(engine, scenario),
    hasSpareMachine: scenario.fleet.hasSpareMachine && !scenario.traffic.batch,
    ...machine,
  };
  return { sizing, price, replica, exclusion };
}

export function billOffer(
  { sizing, price, replica, exclusion }: Offer,
  { scenario, usage, workload }: Context,
): Option {
  const { capacityTokPerS, range } = sizing;
  const bill = monthlyBill(replica, usage);
  const billAt = (load: Load) => monthlyBill({ ...replica, capacityTokPerS: load.outputTokPerS }, usage);
  const pricesAt = (usdPerMillion: number) => unitPrices(usdPerMillion, workload, scenario.prices.outputToInputRatio);
  const usdPerOutputToken = bill.totalUsd / usage.outputTokensPerMonth;
  return {
    replicas: bill.replicas,
    price,
    replica,
    exclusion,
    bill,
    billRange: range && { low: billAt(range.high), high: range.low && billAt(range.low) },
    atFullLoad: pricesAt(
      usdPerMillionAtFullLoad({ usdPerHour: replicaUsdPerHour(replica), outputTokPerS: capacityTokPerS }),
    ),
    atYourTraffic: pricesAt(usdPerOutputToken * 1e6),
    usdPerRequest: usdPerOutputToken * workload.outputTokens,
    utilisation: usage.outputTokensPerMonth / (bill.replicas * capacityTokPerS * bill.hours * SECONDS_PER_HOUR),
    ...sizing,
  };
}

/** What set-ups are ordered by. */
export interface Rank {
  totalUsd: number;
  sizing: Sizing;
}

/** The one ordering: the lower bill, then the surer evidence, then the more room to grow. */
export function byRank(a: Rank, b: Rank): number {
  return (
    Math.round(a.totalUsd * 100) - Math.round(b.totalUsd * 100) ||
    TIERS.indexOf(a.sizing.tier) - TIERS.indexOf(b.sizing.tier) ||
    tokPerSPerGpu(b.sizing) - tokPerSPerGpu(a.sizing)
  );
}

export const byBill = (a: Option, b: Option): number =>
  byRank({ totalUsd: a.bill.totalUsd, sizing: a }, { totalUsd: b.bill.totalUsd, sizing: b });
