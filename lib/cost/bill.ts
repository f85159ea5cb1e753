import { HOURS_PER_MONTH, SECONDS_PER_HOUR } from '../base/units';
import type { Engine } from '../catalog/schema';
import type { Scenario } from '../scenario/schema';
import { outputTokensPerMonthOf, peakToMeanOf, teamOf } from '../scenario/volume';
import { billedGpus, type Demand, machineGpusFor, type Packing, replicasFor } from './fleet';

/** What a new model version takes on one engine. */
export type ChangeEffort = Engine['change'];

/** All that the bill needs to know about a set-up. */
export interface Replica extends Packing {
  capacityTokPerS: number;
  usdPerGpuHour: number;
  change: ChangeEffort;
  /** What looking after one owned server takes per month, on top of the engine's upkeep. */
  upkeepHoursPerMachine?: number;
}

/** All that the bill needs to know about the user. */
export interface Usage extends Demand {
  modelChangesPerMonth: number;
  engineerHourUsd: number;
}

/** One month, or one batch. */
export interface Bill {
  isBatch?: true;
  replicas: number;
  billedGpus: number;
  /** For which the fleet serves. */
  hours: number;
  gpusUsd: number;
  oneChangeUsd: number;
  /** Every change of the month, or a batch's start. */
  changesUsd: number;
  /** Staff time for the engine and for any owned servers. */
  upkeepUsd: number;
  totalUsd: number;
}

/** All of a bill but its GPUs. */
export const overheadUsd = ({ changesUsd, upkeepUsd }: Bill): number => changesUsd + upkeepUsd;

/** The same without the upkeep that another bill has too. */
export const overheadBeside = (bill: Bill, other: Bill | null): number =>
  overheadUsd(bill) - Math.min(bill.upkeepUsd, other?.upkeepUsd ?? 0);

export function usageOf(scenario: Scenario): Usage {
  const outputTokensPerMonth = outputTokensPerMonthOf(scenario);
  const team = teamOf(scenario);
  return {
    outputTokensPerMonth,
    team: team && { ...team, outputTokensPerMonth },
    peakToMean: peakToMeanOf(scenario),
    deadlineHours: scenario.traffic.batch?.deadlineHours,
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

/** A batch's start comes out of its slack, and needs more GPUs once that is used up. */
export function usageAfterStart(change: ChangeEffort, usage: Usage): Usage {
  if (!usage.deadlineHours) return usage;
  const startShare = waitSeconds(change) / SECONDS_PER_HOUR / usage.deadlineHours;
  return { ...usage, headroom: Math.max(usage.headroom, startShare) };
}

export const startsInTime = (change: ChangeEffort, usage: Usage): boolean =>
  usageAfterStart(change, usage).headroom < 1;

export const replicaUsdPerHour = (replica: Replica): number => replica.gpusPerReplica * replica.usdPerGpuHour;

/** Every GPU that is paid for works, and all stop when the batch is done. The engine is started once. */
function batchBill(replica: Replica, leastReplicas: number, { outputTokensPerMonth }: Usage): Bill {
  const gpus = billedGpus(leastReplicas, replica);
  const machines = gpus / machineGpusFor(leastReplicas, replica);
  const replicas = Math.max(leastReplicas, machines * Math.floor(gpus / machines / replica.gpusPerReplica));
  const hours = outputTokensPerMonth / (replicas * replica.capacityTokPerS) / SECONDS_PER_HOUR;
  const gpusUsd = gpus * replica.usdPerGpuHour * hours;
  const startUsd =
    (replica.change.buildMinutes / 60 + (replicas * replica.change.loadSeconds) / SECONDS_PER_HOUR) *
    replicaUsdPerHour(replica);
  return {
    replicas,
    billedGpus: gpus,
    hours,
    gpusUsd,
    oneChangeUsd: startUsd,
    upkeepUsd: 0,
    isBatch: true,
    changesUsd: startUsd,
    totalUsd: gpusUsd + startUsd,
  };
}

export function billForReplicas(replica: Replica, replicas: number, usage: Usage): Bill {
  if (usage.deadlineHours) return batchBill(replica, replicas, usage);
  const { buildMinutes, loadSeconds, hoursPerChange, upkeepHoursPerMonth } = replica.change;
  const gpus = billedGpus(replicas, replica);
  const gpusUsd = gpus * replica.usdPerGpuHour * HOURS_PER_MONTH;
  // One replica builds. Then, in a blue-green deploy, each new replica loads while its old one still serves.
  const replicaHours = buildMinutes / 60 + (replicas * loadSeconds) / SECONDS_PER_HOUR;
  const oneChangeUsd = replicaHours * replicaUsdPerHour(replica) + hoursPerChange * usage.engineerHourUsd;
  const changesUsd = usage.modelChangesPerMonth * oneChangeUsd;
  const machineHours = (gpus / machineGpusFor(replicas, replica)) * (replica.upkeepHoursPerMachine ?? 0);
  const upkeepUsd = (upkeepHoursPerMonth + machineHours) * usage.engineerHourUsd;
  return {
    replicas,
    billedGpus: gpus,
    hours: HOURS_PER_MONTH,
    gpusUsd,
    oneChangeUsd,
    upkeepUsd,
    changesUsd,
    totalUsd: gpusUsd + changesUsd + upkeepUsd,
  };
}

export function monthlyBill(replica: Replica, usage: Usage): Bill {
  return billForReplicas(replica, replicasFor(replica.capacityTokPerS, usageAfterStart(replica.change, usage)), usage);
}
