import type { Fault } from './faults';
import { MAX_FAILED_SHARE, type PROBE_FORMAT, type Run } from './run';
import type { ArrivalSettings, ProbeSettings } from './settings';

export type Miss = 'overload' | 'ttft' | 'speed' | 'failures' | 'unfinished';

/** What is particular to a run at random arrivals. */
export interface Arrivals {
  askedPerS: number;
  sessions: number | null;
  /** Requests that had to wait for a place under the cap. */
  heldBack: number;
  /** How many more requests were waiting late in the run than early in it. */
  queueGrowth: number;
  /** Output tokens over the requests' whole time, as the plan counts it. */
  tokPerSPerUser: number | null;
  /** Empty if the target was met. */
  misses: Miss[];
}

/** One level of a sweep, or one run at random arrivals. */
export interface ProbeRun extends Run {
  /** Null at a fixed concurrency. */
  arrivals: Arrivals | null;
  /** Finished requests. */
  requestsPerS: number | null;
  concurrency: number;
  meanConcurrency: number;
  peakConcurrency: number;
  durationSeconds: number;
  completed: number;
  failed: number;
  /** Still under way when the level's time ran out. Their tokens count towards throughput. */
  cutOff: number;
  /** Each cause with the first message that it gave, the commonest first. */
  failures: (Fault & { count: number })[];
  /** Some output tokens were not counted by the server. */
  areTokensEstimated: boolean;
  cachedInputTokens: number | null;
  ttftP90Ms: number | null;
  ttftSamples: number;
  tpotP95Ms: number | null;
  tpotP99Ms: number | null;
  tpotSamples: number;
  /** Requests a second that met every limit. Null without a target, or when too many failed. */
  goodputRequestsPerS: number | null;
  meetsTarget: boolean | null;
  warnings: Warning[];
}

export type Ending =
  { reason: 'finished' | 'saturated' | 'stopped' | 'out-of-time' } | { reason: 'fault'; fault: Fault };

export const faultEnding = ({ cause, message }: Fault): Ending => ({ reason: 'fault', fault: { cause, message } });

/** By the server's own count, warm-up included. */
interface TokenTotals {
  requests: number;
  inputTokens: number;
  cachedInputTokens: number;
  outputTokens: number;
}

/** The result file. It holds no key and no address, so it is safe to share. */
export interface ProbeResult extends Pick<ProbeSettings, 'model' | 'engine' | 'api' | 'sharedPrefixShare' | 'target'> {
  format: typeof PROBE_FORMAT;
  version: 1;
  date: string;
  sessions: ArrivalSettings['sessions'];
  asked: { inputTokens: number; outputTokens: number };
  runs: ProbeRun[];
  /** Null while the probe is under way. */
  ending: Ending | null;
  totals: TokenTotals;
  warnings: Warning[];
}

export interface Progress {
  /** Null during the opening warm-up. */
  level: (({ concurrency: number } | { requestsPerS: number }) & { requests: number; answered: number }) | null;
  secondsLeft: number | null;
}

/** A result comes after every level, and once more with the ending. */
export type ProbeEvent = { type: 'progress'; progress: Progress } | { type: 'result'; result: ProbeResult };

type Counts = Pick<ProbeRun, 'completed' | 'failed' | 'cutOff'>;

export const requestsOf = (run: Counts): number => run.completed + run.failed + run.cutOff;

export const failedShare = (run: Counts): number => run.failed / Math.max(1, requestsOf(run));

export const isEvidence = <Level extends Counts & Pick<Run, 'outputTokPerS'>>(
  run: Level,
): run is Level & { outputTokPerS: number } =>
  run.completed > 0 && run.outputTokPerS !== null && failedShare(run) <= MAX_FAILED_SHARE;

/** A level that was full for less of its time than this did not hold the load that it names. */
const HELD_SHARE = 0.8;

/** The load that the figures belong to: the one asked for, if it was held, or else the mean. */
export const heldConcurrency = (run: Pick<ProbeRun, 'concurrency' | 'meanConcurrency'>): number =>
  run.meanConcurrency >= HELD_SHARE * run.concurrency
    ? run.concurrency
    : Math.max(1, Math.round(run.meanConcurrency * 10) / 10);

export interface Warning {
  code: string;
  message: string;
}
