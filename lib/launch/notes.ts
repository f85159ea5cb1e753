import { BYTES_PER_GB } from '../performance/pool';
import { type Command, parserFlags, releaseOf } from './command';
import { RUN_SETTINGS } from './data';
import { machineSizeOf, machinesOf, type Parser, replicasOnOneMachine } from './deployment';
import { type Feature, PRICED_FEATURES, type PricedFeature } from './features';
import { type ContextLimit, contextLimit } from './limits';
import { PLACEHOLDER, type WeightsNote } from './weights';

export const LAUNCH_FORMS = ['shell', 'docker', 'kubernetes'] as const;
export type LaunchForm = (typeof LAUNCH_FORMS)[number];

/** What to know or do before running a command. `lib/wording/launch.ts` words these. */
export type Note =
  | { code: 'not-run'; release: string }
  | WeightsNote
  | { code: 'mount-checkpoint' | 'fp8-kv' }
  | { code: 'text-only' | 'chat-template' | 'loopback' | 'hf-token' | 'cluster' | 'leader-worker-set' }
  | ({ code: 'context' } & ContextLimit)
  | { code: 'setting-unknown'; feature: PricedFeature | 'speculation' }
  | { code: 'from-run'; unconfirmedFlags: string[] }
  | { code: 'host-memory'; gbPerReplica: number }
  | { code: 'router'; header: string; package?: string }
  | { code: 'no-parser'; parser: Parser }
  | { code: 'plugin'; file: string }
  | { code: 'across-machines'; machines: number; usesMpi: boolean }
  | { code: 'side-by-side'; replicas: number; machineGpus: number }
  | { code: 'more-replicas'; hasRouter: boolean };

type Maybe = Note | false | undefined | '' | null;

const valueAfter = ({ args }: Command, flag: string): string | undefined => args.find(([name]) => name === flag)?.[1];

function onServer(command: Command): Maybe[] {
  const { deployment, launch, features, weights, fromRun } = command;
  const { server, workload } = deployment;
  const isSet = (feature: Feature) => launch.rules.some(({ when }) => when?.includes(feature));
  const unconfirmed = RUN_SETTINGS.unconfirmed[server.engine.id] ?? [];
  const plugin = valueAfter(command, '--reasoning-parser-plugin');
  return [
    { code: 'not-run', release: releaseOf(command) },
    ...weights.notes,
    ...PRICED_FEATURES.map(
      (feature): Maybe => features.has(feature) && !isSet(feature) && { code: 'setting-unknown', feature },
    ),
    server.draftTokens > 0 && !server.model.draft && { code: 'setting-unknown', feature: 'speculation' },
    Object.values(fromRun).some((part) => Object.keys(part).length > 0) && {
      code: 'from-run',
      unconfirmedFlags: unconfirmed.filter((flag) => flag in fromRun.flags),
    },
    { code: 'context', ...contextLimit(server, workload) },
    features.has('fp8-kv')
      ? { code: 'fp8-kv' }
      : weights.settings.flags?.['--kv-cache-dtype']
        ? { code: 'recipe-wants-fp8-kv' }
        : null,
    features.has('vision-encoder') && isSet('vision-encoder') && { code: 'text-only' },
    features.has('offload') && { code: 'host-memory', gbPerReplica: server.offloadBytes / BYTES_PER_GB },
    ...deployment.parsers.map((parser): Maybe => !parserFlags(deployment, parser) && { code: 'no-parser', parser }),
    plugin && { code: 'plugin', file: plugin },
  ];
}

/** For the two forms that are run by hand on each machine. */
function onMachines({ deployment, launch, routerArgs }: Command): Maybe[] {
  const { server } = deployment;
  const machines = machinesOf(server);
  const replicas = replicasOnOneMachine(deployment);
  return [
    machines > 1 && { code: 'across-machines', machines, usesMpi: Boolean(launch.acrossMachines.mpiWrapper) },
    replicas > 1 && { code: 'side-by-side', replicas, machineGpus: machineSizeOf(server) },
    deployment.replicas > replicas && { code: 'more-replicas', hasRouter: routerArgs !== null },
    { code: 'loopback' },
  ];
}

export function notesOn(command: Command, form: LaunchForm): Note[] {
  const { deployment, launch, routerArgs, weights, features } = command;
  const { server } = deployment;
  const { sessionHeader: header, package: routerPackage } = launch.router;
  const isRouted = routerArgs !== null || (features.has('sessions') && features.has('dp-attention'));
  const inContainer: Maybe[] = [weights.name === PLACEHOLDER && { code: 'mount-checkpoint' }];
  const byForm: Record<LaunchForm, Maybe[]> = {
    shell: [valueAfter(command, '--chat-template') && { code: 'chat-template' }, ...onMachines(command)],
    docker: [...inContainer, ...onMachines(command), { code: 'hf-token' }],
    kubernetes: [...inContainer, { code: 'cluster' }, machinesOf(server) > 1 && { code: 'leader-worker-set' }],
  };
  const notes: Maybe[] = [
    ...onServer(command),
    isRouted && { code: 'router', header, package: form === 'shell' && routerArgs ? routerPackage : undefined },
    ...byForm[form],
  ];
  return notes.flatMap((note) => note || []);
}
