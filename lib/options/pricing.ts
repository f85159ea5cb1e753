import type { Engine } from '../catalog/schema';
import { type Bill, changeEffortOf, monthlyBill, type Replica, replicaUsdPerHour } from '../cost/bill';
import { meanTokPerS } from '../cost/fleet';
import type { GpuPrice } from '../cost/gpu-price';
import { type UnitPrices, unitPrices, usdPerMillionAtFullLoad } from '../cost/unit-prices';
import type { Context } from './context';
import { isOwn } from './evidence';
import type { SizedOption } from './sizing';

export interface Option extends SizedOption {
  price: GpuPrice;
  replica: Replica;
  bill: Bill;
  /** The bill at each end of the 80% range. `high` is null when the slow end misses the target. */
  billRange: { low: Bill; high: Bill | null } | null;
  atFullLoad: UnitPrices;
  atYourTraffic: UnitPrices;
  usdPerRequest: number;
  /** Mean load over what the fleet can do. */
  utilisation: number;
}

export function priceOption(sized: SizedOption, price: GpuPrice, { scenario, usage, workload }: Context): Option {
  const { capacityTokPerS, capacityRange, setup, point } = sized;
  const replica: Replica = {
    capacityTokPerS,
    gpusPerReplica: setup.gpusPerReplica,
    gpusPerMachine: price.gpusPerMachine,
    usdPerGpuHour: price.usdPerGpuHour,
    change: changeEffortOf(setup.engine, scenario),
  };
  const bill = monthlyBill(replica, usage);
  const billAt = (tokPerS: number) => monthlyBill({ ...replica, capacityTokPerS: tokPerS }, usage);
  const { inputTokens, outputTokens } = workload;
  const split = { inputTokens, outputTokens, outputToInputRatio: scenario.prices.outputToInputRatio };
  const fullLoad = { usdPerHour: replicaUsdPerHour(replica), outputTokPerS: point.outputTokPerS };
  const usdPerOutputToken = bill.totalUsd / usage.outputTokensPerMonth;
  // Field by field: copying `sized` whole makes a slower object, and a plan makes hundreds.
  return {
    key: sized.key,
    setup,
    curve: sized.curve,
    point,
    evidence: sized.evidence,
    capacityTokPerS,
    capacityRange,
    concurrencyRange: sized.concurrencyRange,
    replicas: sized.replicas,
    warnings: sized.warnings,
    price,
    replica,
    bill,
    billRange: capacityRange && {
      low: billAt(capacityRange.high),
      high: capacityRange.low === null ? null : billAt(capacityRange.low),
    },
    atFullLoad: unitPrices(usdPerMillionAtFullLoad(fullLoad), split),
    atYourTraffic: unitPrices(usdPerOutputToken * 1e6, split),
    usdPerRequest: usdPerOutputToken * outputTokens,
    utilisation: meanTokPerS(usage) / (bill.replicas * point.outputTokPerS),
  };
}

/** The dear end of the range, so that the luckiest estimate cannot win. Infinite if that end misses the target. */
export function cautiousUsd({ bill, billRange }: Option): number {
  return billRange ? (billRange.high?.totalUsd ?? Infinity) : bill.totalUsd;
}

export const inCents = (usd: number): number => Math.round(usd * 100);

/** Bills this close count as level. */
export const TIE_LEAD = 0.02;

/** An estimate must beat a measured curve by more than a tie. */
export const handicapOf = ({ evidence }: Option): number => (evidence === 'estimated' ? 1 / (1 - TIE_LEAD) : 1);

/** At the same price, the set-up with more room to grow comes first. */
export function byCautiousBill(a: Option, b: Option): number {
  // Two infinite bills give NaN, which falls through like a tie.
  return (
    inCents(cautiousUsd(a) * handicapOf(a)) - inCents(cautiousUsd(b) * handicapOf(b)) ||
    handicapOf(a) - handicapOf(b) ||
    inCents(a.bill.totalUsd) - inCents(b.bill.totalUsd) ||
    a.atFullLoad.allOnOutput - b.atFullLoad.allOnOutput
  );
}

/** An engine's options. What the user measured on their own hardware outranks anything published or estimated. */
export function billableOptions(options: readonly Option[], engine: Engine): Option[] {
  const all = options.filter(({ setup }) => setup.engine === engine);
  const own = all.filter(({ curve }) => isOwn(curve.basis));
  return own.length > 0 ? own : all;
}
