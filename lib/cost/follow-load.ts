import { sum } from '../base/statistics';
import { DAYS_PER_MONTH, SECONDS_PER_HOUR } from '../base/units';
import type { Scaling } from '../scenario/prices';
import type { Scenario } from '../scenario/schema';
import { billForReplicas, monthlyBill, overheadUsd, type Replica, type Usage, waitSeconds } from './bill';
import { billedGpus, meanTokPerS, replicasFor } from './fleet';
import { profileOf } from './profiles';

export const POLICIES = ['fixed', 'autoscaled', 'scaleToZero'] as const;
export type Policy = (typeof POLICIES)[number];

export interface PolicyOutcome {
  /** GPUs, changes and upkeep. */
  monthlyUsd: number;
  peakReplicas: number;
  startsPerDay: number;
  /** The longest that a request waits for a replica to start. */
  worstWaitSeconds: number;
}

interface Load extends Omit<Scaling, 'profile'> {
  /** Relative load in each hour of a cycle of whole days. */
  profile: readonly number[];
  outputTokensPerRequest: number;
  /** Reserved GPUs are paid for in every hour, so stopping one saves nothing. */
  isReserved: boolean;
}

/** One hour of a fleet. */
interface Hour {
  replicas: number;
  /** The share of the hour that they run. */
  upShare: number;
  /** Starts from nothing within the hour. */
  wakes: number;
}

export const loadOf = (scenario: Scenario): Load => ({
  ...scenario.scaling,
  profile: profileOf(scenario).load,
  outputTokensPerRequest: scenario.traffic.outputTokens,
  isReserved: scenario.prices.billing === 'reserved',
});

/** Less than three seconds per month. */
const NEVER_ASLEEP = 1e-6;

/**
 * A fleet that stops when idle, under random (Poisson) arrivals. It cycles: asleep until a request comes, starting,
 * and then up until a gap outlasts the idle time.
 */
function sleepCycle(requestsPerS: number, startSeconds: number, idleSeconds: number): Omit<Hour, 'replicas'> {
  if (requestsPerS === 0) return { upShare: 0, wakes: 0 };
  const asleepSeconds = 1 / requestsPerS;
  const cycleSeconds = asleepSeconds + startSeconds + Math.expm1(requestsPerS * idleSeconds) / requestsPerS;
  const asleepShare = asleepSeconds / cycleSeconds;
  if (asleepShare < NEVER_ASLEEP) return { upShare: 1, wakes: 0 };
  return { upShare: 1 - asleepShare, wakes: SECONDS_PER_HOUR / cycleSeconds };
}

/** One set-up under each policy. A batch has no load to follow. */
export function followLoad(replica: Replica, usage: Usage, load: Load): Record<Policy, PolicyOutcome> {
  if (usage.deadlineHours) {
    const { totalUsd, replicas } = monthlyBill(replica, usage);
    const once = { monthlyUsd: totalUsd, peakReplicas: replicas, startsPerDay: 0, worstWaitSeconds: 0 };
    return { fixed: once, autoscaled: once, scaleToZero: once };
  }
  const startSeconds = load.keepsBuiltEngine ? replica.change.loadSeconds : waitSeconds(replica.change);
  const idleSeconds = load.idleMinutes * 60;
  const days = load.profile.length / 24;
  const meanLoad = sum(load.profile) / load.profile.length;
  const shares = load.profile.map((hourly) => hourly / meanLoad);
  // What the profile does not explain of the peak is bursts within the hour, and every hour must have room for them.
  const burst = Math.max(1, usage.peakToMean / Math.max(...shares));
  const replicasAt = (share: number, minReplicas: number) =>
    replicasFor(replica.capacityTokPerS, { ...usage, peakToMean: share * burst, minReplicas });
  const peakReplicas = replicasAt(Math.max(...shares), usage.minReplicas);

  function outcomeOf(hours: Hour[]): PolicyOutcome {
    const rises = (levels: number[]) => sum(levels.map((level, i) => Math.max(0, level - (levels.at(i - 1) ?? 0))));
    const gpus = hours.map(({ replicas, upShare }) => billedGpus(replicas, replica) * upShare);
    // A machine that joins is paid for while it starts, and again while it idles before it stops.
    const gpuHours = sum(gpus) + (rises(gpus) * (startSeconds + idleSeconds)) / SECONDS_PER_HOUR;
    const starts =
      rises(hours.map(({ replicas, upShare }) => replicas * upShare)) +
      sum(hours.map(({ replicas, wakes }) => replicas * wakes));
    const peak = Math.max(...hours.map(({ replicas }) => replicas));
    const startsPerDay = starts / days;
    return {
      monthlyUsd:
        (gpuHours / days) * DAYS_PER_MONTH * replica.usdPerGpuHour + overheadUsd(billForReplicas(replica, peak, usage)),
      peakReplicas: peak,
      startsPerDay,
      worstWaitSeconds: startsPerDay > 0 ? startSeconds : 0,
    };
  }

  const alwaysUp = (replicas: number): Hour => ({ replicas, upShare: 1, wakes: 0 });
  const meanRequestsPerS = meanTokPerS(usage) / load.outputTokensPerRequest;
  const fixed = outcomeOf(shares.map(() => alwaysUp(peakReplicas)));
  if (load.isReserved) return { fixed, autoscaled: fixed, scaleToZero: fixed };
  return {
    fixed,
    autoscaled: outcomeOf(shares.map((share) => alwaysUp(replicasAt(share, usage.minReplicas)))),
    scaleToZero: outcomeOf(
      shares.map((share) => ({
        replicas: replicasAt(share, 0),
        ...sleepCycle(share * meanRequestsPerS, startSeconds, idleSeconds),
      })),
    ),
  };
}
