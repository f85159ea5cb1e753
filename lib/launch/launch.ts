import type { Split } from '../performance/server';
import type { Plan } from '../plan/plan';
import { commandOf, imageOf, parserFlags } from './command';
import { ENGINE_LAUNCH } from './data';
import { type Deployment, deploymentOf, machinesOf, PARSERS, type Parser, replicasOnOneMachine } from './deployment';
import { asKubernetes } from './kubernetes';
import { type LaunchForm, type Note, notesOn } from './notes';
import { asDocker, asShell } from './shell';

/** Why a form is missing. */
export type Gap = { code: 'split'; split: Split } | { code: 'compiled' | 'own-engine' | 'needs-mpi' | 'no-image' };

export interface Launch {
  forms: Partial<Record<LaunchForm, { text: string; notes: Note[] }>>;
  /** Those that the model has in this engine, whether chosen or not. */
  parsers: Parser[];
  gap: Gap | null;
  link: { kind: 'documentation' | 'recipes'; name: string; url: string } | null;
}

function linkFor({ server: { engine, split } }: Deployment): Launch['link'] {
  const orchestrator = ENGINE_LAUNCH.orchestrators[split?.orchestrator ?? ''];
  if (orchestrator) return { kind: 'recipes', name: orchestrator.name, url: orchestrator.recipeUrl };
  const url = ENGINE_LAUNCH.docsUrls[engine.id];
  return url ? { kind: 'documentation', name: engine.name, url } : null;
}

/** How to start a planned set-up, in each form that can express it. A script fills one machine; Kubernetes starts all. */
export function launchOf(deployment: Deployment): Launch {
  const { server } = deployment;
  const { engine, split } = server;
  const link = linkFor(deployment);
  const launch = ENGINE_LAUNCH.engines[engine.id];
  if (split) return { forms: {}, parsers: [], gap: { code: 'split', split }, link };
  if (!launch) return { forms: {}, parsers: [], gap: { code: engine.compiled ? 'compiled' : 'own-engine' }, link };

  const command = commandOf(deployment, launch);
  const parsers = PARSERS.filter((parser) => parserFlags(deployment, parser)?.length);
  const replicas = replicasOnOneMachine(deployment);
  const shell = { text: asShell(command, replicas), notes: notesOn(command, 'shell') };
  const image = imageOf(command);
  const needsMpi = machinesOf(server) > 1 && launch.acrossMachines.mpiWrapper;
  if (needsMpi || !image)
    return { forms: { shell }, parsers, gap: { code: needsMpi ? 'needs-mpi' : 'no-image' }, link };
  const docker = { text: asDocker(command, replicas, image), notes: notesOn(command, 'docker') };
  const kubernetes = { text: asKubernetes(command, image), notes: notesOn(command, 'kubernetes') };
  return { forms: { shell, docker, kubernetes }, parsers, gap: null, link };
}

/** One replica of the verdict. Null without one, and where no command starts it. */
export function launchCommandOf(plan: Plan): string | null {
  const { option } = plan.verdict;
  const launch = option && !option.server.split && ENGINE_LAUNCH.engines[option.server.engine.id];
  return launch ? asShell(commandOf(deploymentOf(option, plan), launch), 1) : null;
}
