import { HOURS_PER_MONTH, SECONDS_PER_HOUR } from '../base/units';
import type { Engine } from '../catalog/schema';
import type { Scenario } from '../scenario/schema';
import { outputTokensPerMonthOf } from '../scenario/volume';
import { billedGpus, type Demand, type Packing, replicasFor } from './fleet';

/** What a new model version takes on one engine. */
export type ChangeEffort = Engine['change'];

/** All that the bill needs to know about a set-up. */
export interface Replica extends Packing {
  capacityTokPerS: number;
  usdPerGpuHour: number;
  change: ChangeEffort;
}

/** All that the bill needs to know about the user. */
export interface Usage extends Demand {
  modelChangesPerMonth: number;
  engineerHourUsd: number;
}

/** One month. */
export interface Bill {
  replicas: number;
  billedGpus: number;
  gpusUsd: number;
  oneChangeUsd: number;
  upkeepUsd: number;
  /** Every change of the month, and the upkeep. */
  changesUsd: number;
  totalUsd: number;
}

export function usageOf(scenario: Scenario): Usage {
  return {
    outputTokensPerMonth: outputTokensPerMonthOf(scenario),
    peakToMean: scenario.traffic.peakToMean,
    headroom: scenario.fleet.headroom,
    minReplicas: scenario.fleet.minReplicas,
    modelChangesPerMonth: scenario.operations.modelChangesPerMonth,
    engineerHourUsd: scenario.operations.engineerHourUsd,
  };
}

export function changeEffortOf(engine: Engine, scenario: Scenario): ChangeEffort {
  const own = scenario.operations.engines[engine.id];
  return {
    buildMinutes: own?.buildMinutes ?? engine.change.buildMinutes,
    loadSeconds: own?.loadSeconds ?? engine.change.loadSeconds,
    hoursPerChange: own?.hoursPerChange ?? engine.change.hoursPerChange,
    upkeepHoursPerMonth: own?.upkeepHoursPerMonth ?? engine.change.upkeepHoursPerMonth,
  };
}

/** From new weights to the first request. */
export const waitSeconds = (change: ChangeEffort): number => change.buildMinutes * 60 + change.loadSeconds;

export const replicaUsdPerHour = (replica: Replica): number => replica.gpusPerReplica * replica.usdPerGpuHour;

export function billForReplicas(replica: Replica, replicas: number, usage: Usage): Bill {
  const { buildMinutes, loadSeconds, hoursPerChange, upkeepHoursPerMonth } = replica.change;
  const gpus = billedGpus(replicas, replica);
  const gpusUsd = gpus * replica.usdPerGpuHour * HOURS_PER_MONTH;
  // One replica builds. Then, in a blue-green deploy, each new replica loads while its old one still serves.
  const replicaHours = buildMinutes / 60 + (replicas * loadSeconds) / SECONDS_PER_HOUR;
  const oneChangeUsd = replicaHours * replicaUsdPerHour(replica) + hoursPerChange * usage.engineerHourUsd;
  const upkeepUsd = upkeepHoursPerMonth * usage.engineerHourUsd;
  const changesUsd = usage.modelChangesPerMonth * oneChangeUsd + upkeepUsd;
  return { replicas, billedGpus: gpus, gpusUsd, oneChangeUsd, upkeepUsd, changesUsd, totalUsd: gpusUsd + changesUsd };
}

export function monthlyBill(replica: Replica, usage: Usage): Bill {
  return billForReplicas(replica, replicasFor(replica.capacityTokPerS, usage), usage);
}
