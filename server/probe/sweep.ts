import { setFlagsFromString } from 'node:v8';
import { type FaultCause, FaultError, faultOf } from '@/lib/probe/faults';
import { MAX_PROBE_SECONDS } from '@/lib/probe/limits';
import type { Reply } from '@/lib/probe/reply';
import type { Ending, ProbeEvent, ProbeResult } from '@/lib/probe/result';
import { PROBE_FORMAT } from '@/lib/probe/run';
import {
  haveFailuresMounted,
  isSaturated,
  type Level,
  levelsOf,
  secondsLeft,
  streamsOf,
  WARM_UP_OUTPUT_TOKENS,
} from '@/lib/probe/schedule';
import type { ProbeSettings } from '@/lib/probe/settings';
import { type LevelRecord, summariseLevel } from '@/lib/probe/summarise';
import { BodyBuffers } from './body-buffers';
import type { Connection } from './connection';
import { holdLevel, withDeadline } from './level';
import { type Prepared, prepare } from './prepare';
import { type Send, sendRequest } from './send';

const PROGRESS_INTERVAL_MS = 500;
/** What forcing a model past the end of its reply can cause. */
const IGNORE_EOS_CAUSES: FaultCause[] = ['server-error', 'empty', 'dropped'];

export interface SweepOptions {
  /** Stops the sweep. The finished levels are kept. */
  signal?: AbortSignal;
  onEvent?: (event: ProbeEvent) => void;
}

/**
 * A request lives for seconds, so its garbage reaches V8's old space, which by default may grow several times over
 * between collections. Collecting sooner keeps a long probe's memory flat. 0 gives the choice back to V8.
 */
const limitHeapGrowth = (percent: number) => setFlagsFromString(`--heap-growing-percent=${percent}`);

/** Measures one level after another. A fault does not reject: it is the result's ending. */
export function runSweep(connection: Connection, settings: ProbeSettings, options: SweepOptions = {}) {
  const { onEvent = () => {}, signal = new AbortController().signal } = options;
  limitHeapGrowth(25);
  return new Sweep(connection, settings, onEvent).run(signal).finally(() => limitHeapGrowth(0));
}

class Sweep {
  private readonly result: ProbeResult;
  private readonly buffers = new BodyBuffers();
  private requestSeconds = 0;
  private sendsIgnoreEos = false;

  constructor(
    private readonly connection: Connection,
    private readonly settings: ProbeSettings,
    private readonly emit: (event: ProbeEvent) => void,
  ) {
    const { model, engine, api, sharedPrefixShare, target, inputTokens, outputTokens } = settings;
    this.result = {
      format: PROBE_FORMAT,
      version: 1,
      date: new Date().toISOString().slice(0, 10),
      model,
      engine,
      api,
      sharedPrefixShare,
      asked: { inputTokens, outputTokens },
      target,
      runs: [],
      ending: null,
      totals: { requests: 0, inputTokens: 0, cachedInputTokens: 0, outputTokens: 0 },
      warnings: [],
    };
  }

  async run(stop: AbortSignal): Promise<ProbeResult> {
    this.result.ending = await withDeadline(stop, MAX_PROBE_SECONDS, async (signal): Promise<Ending> => {
      try {
        return await this.climb(signal);
      } catch (error) {
        if (signal.aborted) return { reason: stop.aborted ? 'stopped' : 'out-of-time' };
        if (error instanceof FaultError) return { reason: 'fault', fault: error.fault };
        throw error;
      }
    });
    this.suggestDroppingIgnoreEos();
    this.emitResult();
    return this.result;
  }

  private async climb(signal: AbortSignal): Promise<Ending> {
    const { settings, result } = this;
    this.emit({ type: 'progress', progress: { level: null, secondsLeft: null } });
    const prepared = await withDeadline(signal, settings.levelSeconds, (limit) => prepare(this.send, settings, limit));
    this.requestSeconds = prepared.requestSeconds;
    result.warnings.push(...prepared.warnings);

    const levels = levelsOf(settings);
    for (const [index, level] of levels.entries()) {
      const record = await this.measure(level, levels.slice(index + 1), prepared, signal);
      signal.throwIfAborted();
      const run = summariseLevel(record, settings);
      result.runs.push(run);
      this.emitResult();
      const [commonest] = run.failures;
      if (commonest && haveFailuresMounted(run)) {
        return { reason: 'fault', fault: { cause: commonest.cause, message: commonest.message } };
      }
      if (run.completed === 0) return { reason: 'fault', fault: faultOf('too-slow') };
      if (settings.concurrency === null && isSaturated(result.runs)) return { reason: 'saturated' };
    }
    return { reason: 'finished' };
  }

  private async measure(level: Level, later: Level[], prepared: Prepared, signal: AbortSignal): Promise<LevelRecord> {
    const { levelSeconds, outputTokens } = this.settings;
    const hold = (load: Level, tokens: number, onReply: (reply: Reply) => Reply) =>
      withDeadline(signal, levelSeconds, (limit) =>
        holdLevel(load, () => this.send(prepared.nextRequest(tokens), limit).then(onReply), limit),
      );

    let answered = 0;
    let startedAtMs: number | null = null;
    const report = () => {
      const secondsIntoLevel = startedAtMs === null ? 0 : (performance.now() - startedAtMs) / 1000;
      const pace = { requestSeconds: this.requestSeconds, secondsIntoLevel, levelSeconds };
      const progress = { level: { ...level, answered }, secondsLeft: secondsLeft([level, ...later], pace) };
      this.emit({ type: 'progress', progress });
    };
    report();
    const ticker = setInterval(report, PROGRESS_INTERVAL_MS);
    try {
      // One short round opens the sockets and lets the engine meet this batch size before the clock starts.
      const warmUp = { ...level, requests: streamsOf(level) };
      await hold(warmUp, Math.min(WARM_UP_OUTPUT_TOKENS, outputTokens), (reply) => reply);
      startedAtMs = performance.now();
      return await hold(level, outputTokens, (reply) => {
        answered++;
        if (reply.status === 'completed') this.requestSeconds = (reply.endedAtMs - reply.startedAtMs) / 1000;
        return reply;
      });
    } finally {
      clearInterval(ticker);
    }
  }

  private readonly send: Send = async (request, signal) => {
    const { totals } = this.result;
    this.sendsIgnoreEos = request.dialect.ignoreEos;
    const { stallSeconds } = this.settings;
    const reply = await sendRequest(this.connection, request, { signal, stallSeconds, buffers: this.buffers });
    totals.requests++;
    if (reply.status !== 'failed' && reply.usage) {
      totals.inputTokens += reply.usage.inputTokens ?? 0;
      totals.cachedInputTokens += reply.usage.cachedInputTokens ?? 0;
      totals.outputTokens += reply.usage.outputTokens;
    }
    return reply;
  };

  private suggestDroppingIgnoreEos(): void {
    const { ending, runs, warnings } = this.result;
    // A fault that comes only under load, after a clean level, has another cause.
    const faults = runs[0]?.failures ?? (ending?.reason === 'fault' ? [ending.fault] : []);
    if (this.sendsIgnoreEos && faults.some(({ cause }) => IGNORE_EOS_CAUSES.includes(cause))) {
      warnings.push({
        code: 'try-without-ignore-eos',
        message: 'Some models, such as gpt-oss, fail when forced to write on. Try again without ignore_eos.',
      });
    }
  }

  private emitResult(): void {
    this.emit({ type: 'result', result: structuredClone(this.result) });
  }
}
