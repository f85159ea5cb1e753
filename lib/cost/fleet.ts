import { SECONDS_PER_MONTH } from '../base/units';

export interface Demand {
  outputTokensPerMonth: number;
  peakToMean: number;
  /** The share of capacity kept free at the peak, because real requests come in bursts. */
  headroom: number;
  minReplicas: number;
}

export interface Packing {
  gpusPerReplica: number;
  gpusPerMachine: number;
}

/** A load of exactly three replicas must not round up to four. */
const ROUNDING = 1e-12;

export const meanTokPerS = (demand: Demand): number => demand.outputTokensPerMonth / SECONDS_PER_MONTH;

/** The monthly volume that one replica carries, once the peak and the headroom are allowed for. */
export function tokensPerMonthPerReplica(capacityTokPerS: number, demand: Demand): number {
  return (capacityTokPerS * (1 - demand.headroom) * SECONDS_PER_MONTH) / demand.peakToMean;
}

export function replicasFor(capacityTokPerS: number, demand: Demand): number {
  const needed = demand.outputTokensPerMonth / tokensPerMonthPerReplica(capacityTokPerS, demand);
  return Math.max(demand.minReplicas, Math.ceil(needed * (1 - ROUNDING)));
}

export const replicasPerMachine = ({ gpusPerReplica, gpusPerMachine }: Packing): number =>
  Math.max(1, Math.floor(gpusPerMachine / gpusPerReplica));

/** GPUs paid for: whole machines, with as many replicas in each as fit. */
export function billedGpus(replicas: number, packing: Packing): number {
  const machinesPerLot = Math.ceil(packing.gpusPerReplica / packing.gpusPerMachine);
  return Math.ceil(replicas / replicasPerMachine(packing)) * machinesPerLot * packing.gpusPerMachine;
}
