import type { Checkpoint, Curve } from '../catalog/schema';
import type { SizedOption } from '../options/pricing';
import type { Server } from '../performance/server';
import type { Workload } from '../performance/types';
import type { Plan } from '../plan/plan';
import type { Scenario } from '../scenario/schema';
import { isAgent } from '../scenario/uses';
import { statedUse } from '../scenario/volume';

export const PARSERS = ['tools', 'reasoning'] as const;
export type Parser = (typeof PARSERS)[number];

/** What a plan decided about the replicas to start. */
export interface Deployment {
  server: Server;
  workload: Workload;
  /** In one replica. */
  concurrency: number;
  tokPerSPerUser: number;
  replicas: number;
  /** The bill counts on each turn finding its session's history in the cache. */
  hasSessions: boolean;
  parsers: readonly Parser[];
  /** The measured run that the plan rests on. */
  basis: Curve | null;
  fineTuneName: string | null;
  /** How the user's config.json differs from the published ones. */
  checkpoint?: Checkpoint;
}

/** A coding agent cannot work without tool calls. */
export const defaultParsersOf = (scenario: Scenario): Parser[] =>
  isAgent(statedUse(scenario)) || scenario.traffic.sessions ? ['tools'] : [];

export function deploymentOf(
  { server, point, curve, replicas }: SizedOption,
  { workload, scenario, sessions }: Plan,
  parsers: readonly Parser[] = defaultParsersOf(scenario),
): Deployment {
  return {
    server,
    workload,
    concurrency: point.concurrency,
    tokPerSPerUser: point.outputTokPerS / point.concurrency,
    replicas,
    hasSessions: sessions !== null,
    parsers,
    basis: curve.basis,
    fineTuneName: scenario.fineTune?.name ?? null,
    checkpoint: scenario.checkpoint,
  };
}

const GPUS_PER_MACHINE = 8;
/** A rack whose GPUs are all linked is built of smaller machines. */
const GPUS_PER_RACK_MACHINE = 4;

export const machineSizeOf = ({ gpu }: Server): number =>
  (gpu.fastLinkGpus ?? 0) > GPUS_PER_MACHINE ? GPUS_PER_RACK_MACHINE : GPUS_PER_MACHINE;

/** Those of one replica. */
export const machinesOf = (server: Server): number => Math.ceil(server.gpusPerReplica / machineSizeOf(server));

export const replicasOnOneMachine = ({ server, replicas }: Deployment): number =>
  Math.max(1, Math.min(Math.floor(replicas), Math.floor(machineSizeOf(server) / server.gpusPerReplica)));
