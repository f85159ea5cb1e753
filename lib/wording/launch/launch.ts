import { formatCount, formatNumber } from '../../base/format';
import { ENGINE_LAUNCH, RECIPES } from '../../catalog/launch';
import type { EngineLaunch } from '../../catalog/launch-schema';
import type { SizedOption } from '../../options/pricing';
import { GPUS_PER_MACHINE } from '../../performance/unit-costs';
import type { Plan } from '../../plan/plan';
import { asDockerRun, asKubernetes, asShell, containerOf } from './forms';
import {
  type Deployment,
  PARSERS,
  type Parser,
  parserFlags,
  reusesHybridPrefixes,
  type ServerCommand,
  serverOf,
} from './server';
import { PLACEHOLDER } from './weights';

export const LAUNCH_FORMS = ['shell', 'docker', 'kubernetes'] as const;
export type LaunchForm = (typeof LAUNCH_FORMS)[number];

export interface Launch {
  /** Empty where no single command starts the set-up. Each has the notes that apply to it. */
  forms: Partial<Record<LaunchForm, { text: string; notes: string[] }>>;
  /** Those that the model has in this engine, whether chosen or not. */
  parsers: Parser[];
  /** Why a form is missing. */
  gap: string | null;
  link: { label: string; url: string } | null;
}

const GPUS_PER_NVL72_MACHINE = 4;
/** Below this many times the mean, a context limit refuses ordinary requests. */
const TIGHT_CONTEXT_OVER_MEAN = 4;

export function deploymentOf(
  { server, point, curve, replicas }: SizedOption,
  { workload, scenario }: Plan,
): Deployment {
  return {
    server: { ...server, kvPrecision: server.kvPrecision ?? curve.basis?.kvPrecision ?? null },
    workload,
    concurrency: point.concurrency,
    replicas,
    basis: curve.basis,
    fineTuneName: scenario.fineTune?.name ?? null,
    checkpoint: scenario.checkpoint,
  };
}

function describeContext({ context: { tokens, limitedBy } }: ServerCommand, { workload }: Deployment): string {
  const meanTokens = workload.inputTokens + workload.outputTokens;
  const isTight = tokens < TIGHT_CONTEXT_OVER_MEAN * meanTokens;
  const refusal = `Requests over ${formatNumber(tokens)} tokens are refused`;
  if (tokens < meanTokens) {
    return `${refusal}, and yours are longer: turn on RoPE scaling as the model card describes, then raise the limit.`;
  }
  if (limitedBy === 'model') return `${refusal}: the checkpoint takes no more.`;
  if (limitedBy === null) return `${refusal}: raise the limit if yours run longer.`;
  return `${refusal}: the KV pool safely holds no more.${isTight ? ' That is close to your mean, so consider more GPUs per replica.' : ''}`;
}

function notesOn(command: ServerCommand, deployment: Deployment, launch: EngineLaunch): string[] {
  const { speculative = 'none' } = deployment.basis ?? {};
  const plugin = command.words.find((_, index) => command.words[index - 1] === '--reasoning-parser-plugin');
  return [
    'Written from the documentation, and not run on a GPU.',
    ...command.weights.notes,
    describeContext(command, deployment),
    command.words.includes(launch.fp8Kv[0] ?? '') && 'The KV cache is in FP8, which can change answers a little.',
    speculative !== 'none' &&
      `The bill assumes speculative decoding (${speculative}): add its flags from the model's recipe.`,
    reusesHybridPrefixes(deployment) && launch.hybridPrefixCache?.note,
    plugin && `Download ${plugin} from the model's repository into the working directory.`,
  ].flatMap((note) => note || []);
}

function notesOnShell({ words }: ServerCommand, { server: { model, engine } }: Deployment): string[] {
  const version = RECIPES.get(model.id)?.leastVersion?.[engine.id];
  return [
    version && `The model needs ${engine.name} ${version} or later.`,
    words.includes('--chat-template') && `The chat template is in the ${engine.name} repository.`,
  ].flatMap((note) => note || []);
}

function splitLaunch({ basis }: Deployment, docs: Launch['link']): Launch {
  const split = basis?.disaggregated;
  const orchestrator = ENGINE_LAUNCH.orchestrators[split?.orchestrator ?? ''];
  const gpus = split
    ? `Each replica runs prefill on ${formatCount(split.prefillGpus, 'GPU')} and decode on ${formatNumber(split.decodeGpus)}`
    : 'Prefill and decode run on separate GPUs';
  return {
    forms: {},
    parsers: [],
    gap: `${gpus}, which takes an orchestrator and not one command.`,
    link: orchestrator ? { label: `${orchestrator.name} recipes`, url: orchestrator.recipeUrl } : docs,
  };
}

/** How to start a planned set-up, in each form that can express it. */
export function launchOf(deployment: Deployment, chosenParsers: readonly Parser[] = []): Launch {
  const { server } = deployment;
  const { engine, gpu, gpusPerReplica } = server;
  const docsUrl = ENGINE_LAUNCH.docsUrls[engine.id];
  const link = docsUrl ? { label: `${engine.name} documentation`, url: docsUrl } : null;
  if (server.split) return splitLaunch(deployment, link);
  const launch = ENGINE_LAUNCH.engines[engine.id];
  if (!launch) {
    const gap = engine.compiled
      ? 'The build steps differ by release: follow the documentation of the release that you have pinned.'
      : 'Start it as you did for the run that you measured.';
    return { forms: {}, parsers: [], gap, link };
  }

  const command = serverOf(deployment, launch, chosenParsers);
  const parsers = PARSERS.filter((parser) => parserFlags(server, parser).length > 0);
  const notes = notesOn(command, deployment, launch);
  const shell = { text: asShell(command), notes: [...notes, ...notesOnShell(command, deployment)] };
  if (gpusPerReplica > (gpu.name.includes('NVL72') ? GPUS_PER_NVL72_MACHINE : GPUS_PER_MACHINE)) {
    const gap = "A replica spans machines: add the engine's multi-node flags. One container cannot hold it.";
    return { forms: { shell }, parsers, gap, link };
  }
  const container = containerOf(command, deployment, launch);
  if (!container)
    return { forms: { shell }, parsers, gap: `No ${engine.name} image is known for the ${gpu.name}.`, link };

  const inContainer =
    command.weights.name === PLACEHOLDER ? [...notes, 'Mount a local checkpoint into the container.'] : notes;
  const docker = {
    text: asDockerRun(command, container, deployment),
    notes: [...inContainer, 'Set HF_TOKEN for a gated checkpoint. The port is open, with no API key.'],
  };
  const kubernetes = {
    text: asKubernetes(command, container, deployment),
    notes: [
      ...inContainer,
      `Add a Service, a node selector for the ${gpu.name}, and the secret hf-token for a gated checkpoint.`,
    ],
  };
  return { forms: { shell, docker, kubernetes }, parsers, gap: null, link };
}

/** Null without a verdict, and where no single command starts it. */
export function launchCommandOf(plan: Plan): string | null {
  const { option } = plan.verdict;
  return (option && launchOf(deploymentOf(option, plan)).forms.shell?.text) ?? null;
}
