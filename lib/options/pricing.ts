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
  /** At each end of the 80% range. `slow` is null where that end misses the target. */
  replicaRange: { slow: Replica | null; fast: Replica } | null;
  atFullLoad: UnitPrices;
  exclusion: Exclusion | null;
}

/** A set-up and the fleet that the user's traffic takes. */
export interface SizedOption extends Sizing {
  replicas: number;
}

/** A set-up with its one bill. */
export interface Option extends SizedOption, Omit<Offer, 'sizing' | 'replicaRange'> {
  bill: Bill;
  /**
   * The bill at each end of the 80% range. `high` is the figure to budget: that of `fallback`, where moving there would cost
   * less than running slow. It is null when the slow end misses the target and there is nowhere to move.
   */
  billRange: { low: Bill; high: Bill | null; fallback?: Server } | null;
  atYourTraffic: UnitPrices;
  usdPerRequest: number;
  /** Mean load over what the fleet is planned to do. */
  utilisation: number;
}

export function offerOf(
  sizing: Sizing,
  price: GpuPrice,
  { scenario, workload }: Context,
  exclusion: Exclusion | null,
): Offer {
  const { engine, gpusPerReplica } = sizing.server;
  const { basis, date, ...machine } = price;
  const replica: Replica = {
    capacityTokPerS: sizing.capacityTokPerS,
    gpusPerReplica,
    change: changeEffortOf(engine, scenario),
    hasSpareMachine: scenario.fleet.hasSpareMachine && !scenario.traffic.batch,
    ...machine,
  };
  const { range, capacityTokPerS } = sizing;
  const at = ({ outputTokPerS }: Load): Replica => ({ ...replica, capacityTokPerS: outputTokPerS });
  const usdPerMillion = usdPerMillionAtFullLoad({
    usdPerHour: replicaUsdPerHour(replica),
    outputTokPerS: capacityTokPerS,
  });
  return {
    sizing,
    price,
    replica,
    replicaRange: range && { slow: range.low && at(range.low), fast: at(range.high) },
    atFullLoad: unitPrices(usdPerMillion, workload, scenario.prices.outputToInputRatio),
    exclusion,
  };
}

export function billOffer(
  { sizing, price, replica, replicaRange, atFullLoad, exclusion }: Offer,
  { scenario, usage, workload }: Context,
): Option {
  const bill = monthlyBill(replica, usage);
  const usdPerOutputToken = bill.totalUsd / usage.outputTokensPerMonth;
  return {
    replicas: bill.replicas,
    price,
    replica,
    exclusion,
    bill,
    billRange: replicaRange && {
      low: monthlyBill(replicaRange.fast, usage),
      high: replicaRange.slow && monthlyBill(replicaRange.slow, usage),
    },
    atFullLoad,
    atYourTraffic: unitPrices(usdPerOutputToken * 1e6, workload, scenario.prices.outputToInputRatio),
    usdPerRequest: usdPerOutputToken * workload.outputTokens,
    utilisation: usage.outputTokensPerMonth / (bill.replicas * sizing.capacityTokPerS * bill.hours * SECONDS_PER_HOUR),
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
