import { dayAt } from '@/lib/base/day';
import { attemptsFor, faultFromTheStart, mayBeIgnoreEos } from '@/lib/probe/fallbacks';
import { FaultError } from '@/lib/probe/faults';
import { repeatedShareOf } from '@/lib/probe/from-scenario';
import { MAX_PROBE_SECONDS } from '@/lib/probe/limits';
import type { Reply } from '@/lib/probe/reply';
import { type Ending, faultEnding, type ProbeEvent, type ProbeResult } from '@/lib/probe/result';
import { PROBE_FORMAT } from '@/lib/probe/run';
import type { ProbeSettings } from '@/lib/probe/settings';
import { BodyBuffers } from './body-buffers';
import { check } from './check';
import { type Connection, unredactedModel } from './connection';
import { withDeadline } from './level';
import { prepare } from './prepare';
import type { Rig } from './rig';
import { type Send, sendRequest } from './send';
import { sweep } from './sweep';

export interface ProbeControls {
  /** Stops the probe. The finished runs are kept. */
  signal?: AbortSignal;
  onEvent?: (event: ProbeEvent) => void;
}

function emptyResult(settings: ProbeSettings): ProbeResult {
  const { model, engine, api, target, inputTokens, outputTokens } = settings;
  return {
    format: PROBE_FORMAT,
    version: 1,
    date: dayAt(Date.now()),
    model,
    engine,
    api,
    sharedPrefixShare: repeatedShareOf(settings),
    sessions: settings.arrivals?.sessions ?? null,
    asked: { inputTokens, outputTokens },
    target,
    runs: [],
    ending: null,
    totals: { requests: 0, inputTokens: 0, cachedInputTokens: 0, outputTokens: 0 },
    warnings: [],
  };
}

function addToTotals({ totals }: ProbeResult, reply: Reply): void {
  totals.requests++;
  if (reply.status === 'failed' || !reply.usage) return;
  totals.inputTokens += reply.usage.inputTokens ?? 0;
  totals.cachedInputTokens += reply.usage.cachedInputTokens ?? 0;
  totals.outputTokens += reply.usage.outputTokens;
}

type Controls = Required<ProbeControls> & { deadline: AbortSignal };

async function attempt(
  connection: Connection,
  settings: ProbeSettings,
  { signal: stop, deadline: signal, onEvent }: Controls,
): Promise<ProbeResult> {
  const result = emptyResult({ ...settings, model: connection.redactKey(settings.model) });
  const buffers = new BodyBuffers();

  const send: Send = async (request, signal) => {
    const reply = await sendRequest(connection, request, { signal, stallSeconds: settings.stallSeconds, buffers });
    addToTotals(result, reply);
    return reply;
  };

  async function measure(): Promise<Ending> {
    onEvent({ type: 'progress', progress: { level: null, secondsLeft: null } });
    const served = { ...settings, model: await unredactedModel(connection, settings.model) };
    const prepared = await withDeadline(signal, settings.levelSeconds, (limit) => prepare(send, served, limit));
    result.warnings.push(...prepared.warnings);
    const rig: Rig = {
      settings,
      signal,
      requestSeconds: prepared.requestSeconds,
      send: (outputTokens, limit, turn) => send(prepared.nextRequest(outputTokens, turn), limit),
      report: (progress) => onEvent({ type: 'progress', progress }),
      runs: result.runs,
      keep(run) {
        signal.throwIfAborted();
        result.runs.push(run);
        onEvent({ type: 'result', result: structuredClone(result) });
      },
    };
    return settings.arrivals ? check(rig, settings.arrivals) : sweep(rig);
  }

  result.ending = await measure().catch((error: unknown): Ending => {
    if (signal.aborted) return { reason: stop.aborted ? 'stopped' : 'out-of-time' };
    if (error instanceof FaultError) return faultEnding(error.fault);
    throw error;
  });
  return result;
}

/** If no way of asking works, the fault to report is that of the attempt which measured most. */
async function firstThatWorks(connection: Connection, settings: ProbeSettings, controls: Controls) {
  let failure: ProbeResult | undefined;
  for (const { changes, warning } of attemptsFor(settings)) {
    const result = await attempt(connection, { ...settings, ...changes }, controls);
    const fault = faultFromTheStart(result);
    if (warning) result.warnings.unshift(warning);
    if (!fault) return result;
    const lead = result.runs.length - (failure?.runs.length ?? -1);
    if (lead > 0 || (lead === 0 && !warning)) failure = result;
    if (!warning && !mayBeIgnoreEos(fault)) break;
  }
  return failure as ProbeResult;
}

/** A sweep of concurrency, or a check at random arrivals. A fault does not reject: it is the result's ending. */
export async function runProbe(
  connection: Connection,
  settings: ProbeSettings,
  { signal = new AbortController().signal, onEvent = () => {} }: ProbeControls = {},
): Promise<ProbeResult> {
  const result = await withDeadline(signal, MAX_PROBE_SECONDS, (deadline) =>
    firstThatWorks(connection, settings, { signal, deadline, onEvent }),
  );
  onEvent({ type: 'result', result });
  return result;
}
