import { HOURS_PER_MONTH, SECONDS_PER_HOUR, SECONDS_PER_MONTH } from '../base/units';

export interface Demand {
  outputTokensPerMonth: number;
  peakToMean: number;
  /** The share of capacity kept free at the peak, because real requests come in bursts. */
  headroom: number;
  minReplicas: number;
  /** The volume is one batch, due in this time. Its GPUs are paid for only while they work. */
  deadlineHours?: number;
}

export interface Packing {
  gpusPerReplica: number;
  gpusPerMachine: number;
  /** A fleet that leaves half a machine empty takes one of half the size, down to this many GPUs. */
  smallestMachineGpus?: number;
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

export const replicasToCarry = (replicasOfLoad: number, { minReplicas }: Demand): number =>
  Math.max(minReplicas, Math.ceil(replicasOfLoad * (1 - ROUNDING)));

export const replicasFor = (capacityTokPerS: number, demand: Demand): number =>
  replicasToCarry(demand.outputTokensPerMonth / tokensPerMonthPerReplica(capacityTokPerS, demand), demand);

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

/** GPUs paid for: whole machines, with as many replicas in each as fit. */
export function billedGpus(replicas: number, packing: Packing): number {
  const machinesPerLot = Math.ceil(packing.gpusPerReplica / packing.gpusPerMachine);
  return Math.ceil(replicas / replicasPerMachine(packing)) * machinesPerLot * machineGpusFor(replicas, packing);
}
