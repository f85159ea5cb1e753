import { fstatSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { InputError } from '@/lib/base/input-error';
import { parseEndpoint } from '@/lib/probe/endpoint';
import type { ProbeEvent } from '@/lib/probe/result';
import { describeProgress, endingSentence, warningSentences } from '@/lib/probe/wording';
import { type Connection, listModels, openConnection } from '@/server/probe/connection';
import { runProbe } from '@/server/probe/run-probe';
import { printNote, printResult } from '../output';
import { type Destination, destinationOf } from '../probe-link';
import { addProbeOptions, type ProbeOptions } from '../probe-options';
import { checkReport, sweepReport } from '../probe-report';
import { plannedOf, settingsOf } from '../probe-settings';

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

/** Aborts with the name of the signal. */
function interruption(): AbortSignal {
  const interrupt = new AbortController();
  // Not `once`: npm passes Ctrl-C on, so it can arrive twice.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => interrupt.abort(signal));
  // Progress must not crash the probe when its terminal has gone.
  process.stderr.on('error', () => {});
  return interrupt.signal;
}

/** After a hang-up nobody reads a terminal or a pipe, so the result goes where the user will find it. */
function rescue(json: object): void {
  if (fstatSync(process.stdout.fd).isFile()) return;
  const path = `tokenbill-probe-${new Date().toISOString().replace(/:|\..*/g, '')}.json`;
  try {
    writeFileSync(path, `${JSON.stringify(json, null, 2)}\n`);
    printNote(`Saved the result in ${path}.`);
  } catch {
    printNote(`warning: ${path} could not be written.`);
  }
}

async function probe(connection: Connection, options: ProbeOptions, destination: Destination): Promise<void> {
  const planned = plannedOf(options, destination.scenario);
  const settings = settingsOf(options, await identify(connection, options), destination.scenario, planned);
  const report = settings.arrivals
    ? checkReport(options, settings, settings.arrivals, planned, destination)
    : sweepReport(options, settings, destination);
  printNote(`Probing ${connection.redactKey(settings.model)}: ${report.load}.`);
  for (const note of report.notes) if (note) printNote(note);

  const signal = interruption();
  const result = await runProbe(connection, settings, { signal, onEvent: progressPrinter() });
  if (result.runs.length > 0) {
    const { json, text } = report.conclude(result);
    if (signal.reason === 'SIGHUP') rescue(json);
    printResult(options, json, () => text);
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
