import type { Command } from 'commander';
import { InputError } from '@/lib/base/input-error';
import { parseEndpoint } from '@/lib/probe/endpoint';
import { settingsOfScenario } from '@/lib/probe/from-scenario';
import type { ProbeEvent, ProbeResult } from '@/lib/probe/result';
import { budgetOf } from '@/lib/probe/schedule';
import { type ProbeSettings, parseProbeSettings } from '@/lib/probe/settings';
import {
  describeBudget,
  describeDeployment,
  describeProgress,
  endingSentence,
  levelTable,
  warningSentences,
} from '@/lib/probe/wording';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import type { Scenario } from '@/lib/scenario/schema';
import { type Connection, listModels, openConnection } from '@/server/probe/connection';
import { runSweep } from '@/server/probe/sweep';
import { printNote, printResult, renderTable } from '../output';
import { type Destination, deploymentOf, destinationOf, priceResult } from '../probe-link';
import { addProbeOptions, type ProbeOptions } from '../probe-options';

const MAX_MODELS_NAMED = 20;
const LOG_INTERVAL_MS = 10_000;
const EXIT_CODES = { finished: 0, saturated: 0, 'out-of-time': 0, fault: 1, stopped: 130 };

async function identify(connection: Connection, { model, engine }: ProbeOptions) {
  // With the model named, the list only suggests the engine, and some gateways have none.
  if (model) return { model, engine: engine ?? (await listModels(connection).catch(() => null))?.engine ?? null };
  const served = await listModels(connection);
  const [only, ...others] = served.models;
  if (only && others.length === 0) return { model: only, engine: engine ?? served.engine };
  const listed = served.models.slice(0, MAX_MODELS_NAMED).join(', ') || 'none';
  throw new InputError(`name a model with --model. The server lists ${listed}`);
}

function settingsOf(
  options: ProbeOptions,
  served: Pick<ProbeSettings, 'model' | 'engine'>,
  scenario: Scenario,
): ProbeSettings {
  const { target, ...shape } = settingsOfScenario(scenario);
  return parseProbeSettings({
    ...served,
    api: options.api,
    inputTokens: options.inputTokens ?? shape.inputTokens,
    outputTokens: options.outputTokens ?? shape.outputTokens,
    sharedPrefixShare: options.sharedPrefix ?? shape.sharedPrefixShare,
    concurrency: options.concurrency,
    requestsPerLevel: options.requests,
    ignoreEos: options.ignoreEos,
    levelSeconds: options.levelSeconds,
    stallSeconds: options.stallSeconds,
    target: {
      ...target,
      ttftMs: options.ttftMs ?? target.ttftMs,
      tokPerSPerUser: options.tokPerSPerUser ?? target.tokPerSPerUser,
    },
  });
}

/** A terminal gets one line that keeps changing; a log gets a line at each level, and now and then between. */
function progressPrinter(): (event: ProbeEvent) => void {
  let loggedAtMs = -Infinity;
  return (event) => {
    const line = event.type === 'progress' ? describeProgress(event.progress) : '';
    if (process.stderr.isTTY) {
      process.stderr.write(`\r\x1b[K${line.slice(0, (process.stderr.columns || 80) - 1)}`);
    } else if (event.type === 'result') {
      loggedAtMs = -Infinity;
    } else if (performance.now() - loggedAtMs > LOG_INTERVAL_MS) {
      printNote(line);
      if (event.progress.level) loggedAtMs = performance.now();
    }
  };
}

async function sweepUntilInterrupted(connection: Connection, settings: ProbeSettings): Promise<ProbeResult> {
  const interrupt = new AbortController();
  // Not `once`: npm passes Ctrl-C on, so it can arrive twice.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => interrupt.abort());
  return runSweep(connection, settings, { signal: interrupt.signal, onEvent: progressPrinter() });
}

async function probe(connection: Connection, options: ProbeOptions, { scenario, appUrl }: Destination): Promise<void> {
  const settings = settingsOf(options, await identify(connection, options), scenario ?? DEFAULT_SCENARIO);
  const { deployment, missing } = deploymentOf(options, settings, scenario);
  printNote(`Probing ${settings.model}: ${describeBudget(budgetOf(settings))}. Ctrl-C keeps the finished levels.`);
  printNote(deployment ? describeDeployment(deployment) : `For a link that prices the result, add ${missing}.`);

  const result = await sweepUntilInterrupted(connection, settings);
  const priced = priceResult(result, deployment, scenario);
  if (result.runs.length > 0) {
    const { header, rows } = levelTable(result.runs);
    const link = priced.link ? `\n\nLink: ${appUrl}${priced.link}` : '';
    printResult(options, { ...result, ...priced }, () => renderTable(header, rows, []) + link);
  }
  for (const sentence of warningSentences(result)) printNote(`warning: ${sentence}`);
  const ending = endingSentence(result);
  if (ending) printNote(result.ending?.reason === 'fault' ? `tokenbill: ${ending}` : ending);
  process.exitCode = EXIT_CODES[result.ending?.reason ?? 'fault'];
}

export function addProbeCommand(program: Command): void {
  const command = program
    .command('probe')
    .description('measure an OpenAI-compatible endpoint; any key comes from TOKENBILL_API_KEY');
  addProbeOptions(command).action(async (options: ProbeOptions) => {
    const destination = destinationOf(options);
    const connection = await openConnection(parseEndpoint({ url: options.url, apiKey: process.env.TOKENBILL_API_KEY }));
    await probe(connection, options, destination).finally(connection.close);
  });
}
