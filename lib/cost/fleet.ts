import { HOURS_PER_MONTH, SECONDS_PER_HOUR, SECONDS_PER_MONTH } from '../base/units';
import { GPUS_PER_MACHINE } from '../performance/server';
import { peakGrowthOf, type Team, teamGrowthWithin } from '../scenario/team';

export interface Demand {
  outputTokensPerMonth: number;
  peakToMean: number;
  /** The share of capacity kept free at the peak, because real requests come in bursts. */
  headroom: number;
  minReplicas: number;
  /** The volume is one batch, due in this time. Its GPUs are paid for only while they work. */
  deadlineHours?: number;
  /** People whose peak grows more slowly than their volume, and the volume at which `peakToMean` holds for them. */
  team?: Team & { outputTokensPerMonth: number };
}

export interface Packing {
  gpusPerReplica: number;
  gpusPerMachine: number;
  /** A fleet that leaves half a machine empty takes one of half the size, down to this many GPUs. */
  smallestMachineGpus?: number;
  /** One more machine is paid for, in case another fails. */
  hasSpareMachine?: boolean;
}

/** A load of exactly three replicas must not round up to four. */
const ROUNDING = 1e-12;

export const meanTokPerS = (demand: Pick<Demand, 'outputTokensPerMonth'>): number =>
  demand.outputTokensPerMonth / SECONDS_PER_MONTH;

/** The monthly volume that one replica carries, once the peak and the headroom are allowed for. */
export function tokensPerMonthPerReplica(capacityTokPerS: number, demand: Demand): number {
  return (
    (capacityTokPerS * (1 - demand.headroom) * (demand.deadlineHours ?? HOURS_PER_MONTH) * SECONDS_PER_HOUR) /
    demand.peakToMean
  );
}

/** The volume that a fleet is sized for at `peakToMean`. It differs from the volume itself only for a team of another size. */
export const sizedVolumeOf = ({ outputTokensPerMonth, team }: Demand): number =>
  team
    ? team.outputTokensPerMonth * peakGrowthOf(team, outputTokensPerMonth / team.outputTokensPerMonth)
    : outputTokensPerMonth;

/** The reverse: the volume that a fleet carries, if it is sized for this one. */
export const volumeCarried = (sizedVolume: number, { team }: Demand): number =>
  team ? team.outputTokensPerMonth * teamGrowthWithin(team, sizedVolume / team.outputTokensPerMonth) : sizedVolume;

export const replicasToCarry = (replicasOfLoad: number, { minReplicas }: Demand): number =>
  Math.max(minReplicas, Math.ceil(replicasOfLoad * (1 - ROUNDING)));

export const replicasFor = (capacityTokPerS: number, demand: Demand): number =>
  replicasToCarry(sizedVolumeOf(demand) / tokensPerMonthPerReplica(capacityTokPerS, demand), demand);

const replicasPerMachine = ({ gpusPerReplica, gpusPerMachine }: Packing): number =>
  Math.max(1, Math.floor(gpusPerMachine / gpusPerReplica));

/** The size of the machines that a fleet takes. */
export function machineGpusFor(
  replicas: number,
  { gpusPerReplica, gpusPerMachine, smallestMachineGpus }: Packing,
): number {
  const least = Math.max(replicas * gpusPerReplica, smallestMachineGpus ?? gpusPerMachine);
  let gpus = gpusPerMachine;
  while (gpus % 2 === 0 && gpus / 2 >= least) gpus /= 2;
  return gpus;
}

/** Where GPUs are rented singly, a machine is as many as one replica has in it. */
export function spareGpus(replicas: number, packing: Packing): number {
  if (!packing.hasSpareMachine || replicas === 0) return 0;
  const { gpusPerMachine, gpusPerReplica } = packing;
  return gpusPerMachine === 1 ? Math.min(gpusPerReplica, GPUS_PER_MACHINE) : machineGpusFor(replicas, packing);
}

/** GPUs paid for: whole machines, with as many replicas in each as fit. */
export function billedGpus(replicas: number, packing: Packing): number {
  const machinesPerLot = Math.ceil(packing.gpusPerReplica / packing.gpusPerMachine);
  const machines = Math.ceil(replicas / replicasPerMachine(packing)) * machinesPerLot;
  return machines * machineGpusFor(replicas, packing) + spareGpus(replicas, packing);
}
