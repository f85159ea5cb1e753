import { RECIPES } from './data';
import { type Deployment, machinesOf, type Parser } from './deployment';
import { type Feature, featuresOf, valuesOf } from './features';
import { runSettingsOf } from './run-settings';
import type { EngineLaunch, Settings } from './schema';
import { type Argument, argumentsOf, filled, flagsIn, merged, rulesFor } from './settings';
import { type Weights, weightsFor } from './weights';

export const PORT = 8000;
export const CONFIG_FILE = 'server.yaml';
/** Where an image keeps what it downloads, under the home folder. */
export const MODEL_CACHE = '.cache/huggingface';
const PYTHON_IMAGE = 'python:3.12-slim';
/** A large model takes this long to download and load. */
export const START_SECONDS = 3600;

/** One replica's process, before any quoting, and without the flags that say where it runs. */
export interface Command {
  deployment: Deployment;
  launch: EngineLaunch;
  env: Record<string, string>;
  /** From the program's name on. */
  args: Argument[];
  /** What goes in `CONFIG_FILE`, for an engine that needs one. */
  config: object | null;
  /** Null where any replica and rank may take any request. */
  routerArgs: Argument[] | null;
  features: ReadonlySet<Feature>;
  weights: Weights;
  /** What it takes from the published runs behind the bill. */
  fromRun: Required<Settings>;
}

/** Empty where the engine needs no flag, and undefined where no parser is known. */
export const parserFlags = ({ server: { model, engine } }: Deployment, parser: Parser): string[] | undefined =>
  RECIPES.get(model.id)?.parsers?.[engine.id]?.[parser];

const onOneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');

/** The engine would read a leading dash as a flag. */
const asPath = (checkpoint: string): string => onOneLine(checkpoint).replace(/^-/, './-');

export function commandOf(deployment: Deployment, launch: EngineLaunch): Command {
  const { server, replicas, hasSessions, parsers, fineTuneName } = deployment;
  const { model } = server;
  const run = runSettingsOf(deployment);
  const weights = weightsFor(deployment, launch, run);
  // The run's kernels may not take weights that are quantised while loading.
  const fromRun = merged(run && weights.storedIn === server.precision ? [run] : []);
  const features = featuresOf(deployment, weights.asksForFp8Kv);
  const values = { ...valuesOf(deployment), draftCheckpoint: asPath(model.draft?.checkpoint ?? '') };
  const planned = ({ rules }: Pick<EngineLaunch, 'rules'>) =>
    filled(merged(rulesFor(rules, features, model.id)), values);
  const { env, flags, config } = merged([
    weights.settings,
    fromRun,
    planned(launch),
    ...parsers.map((parser) => ({ flags: flagsIn(parserFlags(deployment, parser)) })),
  ]);
  const needsRouter = hasSessions && (replicas > 1 || (server.attentionRanks > 1 && !launch.routesAmongRanks));
  return {
    deployment,
    launch,
    env,
    args: [
      ...[...launch.command, asPath(weights.name)].map((word) => [word]),
      // With the equals sign, no name can be read as a flag.
      ...(fineTuneName === null ? [] : [[`${launch.servedName}=${onOneLine(fineTuneName)}`]]),
      ...argumentsOf(flags),
    ],
    config: launch.configFlag ? config : null,
    routerArgs: needsRouter
      ? argumentsOf({
          ...planned(launch.router).flags,
          '--worker-startup-timeout-secs': String(START_SECONDS),
          '--prometheus-host': '127.0.0.1',
        })
      : null,
    features,
    weights,
    fromRun,
  };
}

/** Where one process of a replica runs. Each is text, since a form may give a variable in its place. */
export interface Place {
  configPath: string;
  machineRank: string;
  firstMachine: string;
}

/** The flags that find the configuration and the replica's other machines. */
export function placeArguments(
  { launch, deployment: { server } }: Command,
  { configPath, ...place }: Place,
): Argument[] {
  const machines = machinesOf(server);
  const { flags, workerFlags } = launch.acrossMachines;
  const values = { ...place, machines, gpusPerMachine: server.gpusPerReplica / machines };
  return argumentsOf({
    ...(launch.configFlag && { [launch.configFlag]: configPath }),
    ...(machines > 1 && filled(flags, values)),
    ...(place.machineRank !== '0' && workerFlags),
  });
}

/** The pinned release, or a later one where the model needs that. */
export function releaseOf({ launch: { release }, deployment: { server } }: Command): string {
  const least = RECIPES.get(server.model.id)?.leastVersion?.[server.engine.id] ?? release;
  return least.localeCompare(release, 'en', { numeric: true }) > 0 ? least : release;
}

export function imageOf(command: Command): string | undefined {
  const { images, release } = command.launch;
  const { gpu } = command.deployment.server;
  return (images[gpu.architecture] ?? images[gpu.vendor])?.replace(release, releaseOf(command));
}

/** Where a container must start, if not where its image does. */
export const workingFolderOf = ({ launch, args, deployment: { server } }: Command): string | undefined =>
  args.some(([flag]) => flag === '--chat-template') ? launch.repositoryFolders?.[server.gpu.vendor] : undefined;

/** A router with no image of its own is installed as its container starts. */
export function routerContainerOf({ launch: { router } }: Command, engineImage: string) {
  if (!router.package) return { image: engineImage, words: router.command };
  const script = `pip install ${router.package} && exec "$0" "$@"`;
  return { image: PYTHON_IMAGE, words: ['sh', '-c', script, ...router.command] };
}
