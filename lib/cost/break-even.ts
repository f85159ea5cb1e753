import {
  type Bill,
  billForReplicas,
  monthlyBill,
  overheadUsd,
  type Replica,
  replicaUsdPerHour,
  type Usage,
} from './bill';
import { tokensPerMonthPerReplica } from './fleet';
import { usdPerMillionAtFullLoad } from './unit-prices';

/** The extra throughput at which a build pays for itself: 0.15 is 15%. Null is never. */
export interface RequiredSpeedup {
  /** As if any fraction of a replica could be rented. */
  perToken: number | null;
  /** In whole GPUs, where speed saves nothing until it removes a replica. */
  wholeGpus: number | null;
}

/** A challenger's saving on tokens against what it adds in changes. Null is never. */
export interface PerTokenBreakEven {
  baselineUsdPerMillion: number;
  challengerUsdPerMillion: number;
  savingUsdPerMonth: number;
  /** The volume above which the saving covers the changes, at the user's cadence. */
  outputTokensPerMonth: number | null;
  /** The cadence below which it does, at the user's volume. `any` when changes cost it no more than the baseline. */
  changesPerMonth: number | 'any' | null;
}

/** With the user's peak and headroom, as the bill has them, but with no rounding up to whole replicas. */
const usdPerMillion = (replica: Replica, usage: Usage): number =>
  usdPerMillionAtFullLoad({
    usdPerHour: replicaUsdPerHour(replica),
    outputTokPerS: (replica.capacityTokPerS * (1 - usage.headroom)) / usage.peakToMean,
  });

/** The largest fleet below the baseline's that costs less than it does. */
function replicasThatPay(built: Replica, baseline: Bill, usage: Usage): number | null {
  const pays = (replicas: number) => billForReplicas(built, replicas, usage).totalUsd < baseline.totalUsd;
  let low = usage.minReplicas;
  let high = baseline.replicas;
  if (!pays(low)) return null;
  while (low < high) {
    const middle = low + Math.ceil((high - low) / 2);
    if (pays(middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** `built` is the baseline's hardware with the compiled engine's cost of change. */
export function requiredSpeedup(baseline: Replica, built: Replica, usage: Usage): RequiredSpeedup {
  const bill = monthlyBill(baseline, usage);
  const extraUsd = Math.max(0, overheadUsd(billForReplicas(built, bill.replicas, usage)) - overheadUsd(bill));
  const tokensUsd = (usdPerMillion(baseline, usage) * usage.outputTokensPerMonth) / 1e6;
  const replicas = replicasThatPay(built, bill, usage);
  const replicasOfLoad = usage.outputTokensPerMonth / tokensPerMonthPerReplica(baseline.capacityTokPerS, usage);
  return {
    // A speed-up s saves the share s / (1 + s) of the token cost.
    perToken: extraUsd < tokensUsd ? extraUsd / (tokensUsd - extraUsd) : null,
    wholeGpus: extraUsd === 0 ? 0 : replicas === null ? null : replicasOfLoad / replicas - 1,
  };
}

/** The cadence below which a saving covers what the challenger adds in changes. */
export function changesPaidBy(savingUsd: number, baseline: Bill, challenger: Bill): number | 'any' | null {
  const leftAfterUpkeepUsd = savingUsd - (challenger.upkeepUsd - baseline.upkeepUsd);
  if (leftAfterUpkeepUsd <= 0) return null;
  const extraUsdPerChange = challenger.oneChangeUsd - baseline.oneChangeUsd;
  return extraUsdPerChange > 0 ? leftAfterUpkeepUsd / extraUsdPerChange : 'any';
}

export function perTokenBreakEven(baseline: Replica, challenger: Replica, usage: Usage): PerTokenBreakEven {
  // The smallest fleet's changes, so that the break-even volume does not depend on the volume typed.
  const base = billForReplicas(baseline, usage.minReplicas, usage);
  const rival = billForReplicas(challenger, usage.minReplicas, usage);
  const savingUsdPerToken = (usdPerMillion(baseline, usage) - usdPerMillion(challenger, usage)) / 1e6;
  const savingUsdPerMonth = savingUsdPerToken * usage.outputTokensPerMonth;
  return {
    baselineUsdPerMillion: usdPerMillion(baseline, usage),
    challengerUsdPerMillion: usdPerMillion(challenger, usage),
    savingUsdPerMonth,
    outputTokensPerMonth:
      savingUsdPerToken > 0 ? Math.max(0, overheadUsd(rival) - overheadUsd(base)) / savingUsdPerToken : null,
    changesPerMonth: changesPaidBy(savingUsdPerMonth, base, rival),
  };
}
