import { RECIPES } from '../../catalog/launch';
import type { EngineLaunch } from '../../catalog/launch-schema';
import { expertCountOf, layersOfKind } from '../../catalog/layer-groups';
import type { Checkpoint, Curve } from '../../catalog/schema';
import { kvPrecisionOf } from '../../performance/footprint';
import { memoryFractionOf } from '../../performance/memory';
import type { Server } from '../../performance/server';
import { usesExpertParallel } from '../../performance/support';
import type { Workload } from '../../performance/types';
import { type ContextLimit, contextLimit } from './limits';
import { type Weights, weightsFor } from './weights';

export const PARSERS = ['tools', 'reasoning'] as const;
export type Parser = (typeof PARSERS)[number];

/** What a plan decided about the replicas to start. */
export interface Deployment {
  server: Server;
  workload: Workload;
  /** In one replica. */
  concurrency: number;
  replicas: number;
  /** The measured run that the plan rests on. */
  basis: Curve | null;
  fineTuneName: string | null;
  /** How the user's config.json differs from the published ones. */
  checkpoint?: Checkpoint;
}

/** One replica's process, before any quoting. */
export interface ServerCommand {
  env: Record<string, string>;
  words: string[];
  weights: Weights;
  context: ContextLimit;
}

function needsExpertParallelism({ server, basis }: Deployment): boolean {
  const experts = expertCountOf(server.model);
  const wasMeasuredSo = (basis?.expertParallel ?? 1) > 1 && experts > 0 && experts % server.gpusPerReplica === 0;
  return wasMeasuredSo || usesExpertParallel(server);
}

export const parserFlags = ({ model, engine }: Server, parser: Parser): string[] =>
  RECIPES.get(model.id)?.parsers?.[engine.id]?.[parser] ?? [];

export const reusesHybridPrefixes = ({ server, workload }: Deployment): boolean =>
  layersOfKind(server.model, 'linear') > 0 && workload.sharedPrefixShare > 0;

const onOneLine = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');

/** The engine would read a leading dash as a flag. */
const asPath = (checkpoint: string): string => (checkpoint.startsWith('-') ? `./${checkpoint}` : checkpoint);

export function serverOf(deployment: Deployment, launch: EngineLaunch, parsers: readonly Parser[]): ServerCommand {
  const { server, workload, concurrency, fineTuneName, checkpoint } = deployment;
  const weights = weightsFor(server, launch, {
    isOwn: fineTuneName !== null || checkpoint !== undefined,
    storedIn: checkpoint?.storedBytes?.precision,
  });
  const context = contextLimit(server, workload);
  const ranks = server.attentionRanks;
  const batch = Math.ceil(concurrency / ranks) * (launch.isBatchPerRank ? 1 : ranks);
  const planned = [
    server.attentionRanks > 1 ? launch.dpAttention : launch.tensorParallel,
    needsExpertParallelism(deployment) && launch.expertParallel,
    kvPrecisionOf(server) === 'fp8' && launch.fp8Kv,
    [launch.context, String(context.tokens)],
    [launch.batch, String(batch)],
    [launch.memoryFraction, String(memoryFractionOf(server))],
    reusesHybridPrefixes(deployment) && launch.hybridPrefixCache?.flags,
    launch.always,
    ...parsers.map((parser) => parserFlags(server, parser)),
  ].flatMap((flags) => (flags && !weights.flags.includes(flags[0] ?? '') ? flags : []));
  const words = [
    ...launch.command,
    asPath(onOneLine(weights.name)),
    // With the equals sign, no name can be read as a flag.
    ...(fineTuneName === null ? [] : [`${launch.servedName}=${onOneLine(fineTuneName)}`]),
    ...weights.flags,
    ...planned.map((word) => (word === '{gpus}' ? String(server.gpusPerReplica) : word)),
  ];
  return { env: weights.env, words, weights, context };
}
