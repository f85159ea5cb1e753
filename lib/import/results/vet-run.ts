import { formatCount, formatNumber, formatPercent } from '../../base/format';
import { InputError } from '../../base/input-error';
import { MAX_FAILED_SHARE, type Run } from '../../probe/run';
import { gpuCountOf, precisionOf } from '../names';
import { ratio } from '../numbers';
import { type Reading, type Server, ttftsOf } from './reader';

export interface ImportedRun extends Run {
  tool: string;
  ttftP90Ms: number | null;
  /** True where `meanConcurrency` is request rate times latency, and not the tool's own figure. */
  isMeanConcurrencyInferred: boolean;
  requestRate: number | null;
  repeat: number | null;
  /** What a curve uses: `outputTokPerS`, unless the tool has another figure that counts cut-off requests too. */
  servedTokPerS: number;
  server: Server;
  warnings: string[];
  /** Why the run is no evidence of capacity; null for a good run. */
  excluded: string | null;
}

type Figure = number | null | undefined;

/** The tools write 0 where they have no samples. */
const positive = (value: Figure): number | null => (value && value > 0 && Number.isFinite(value) ? value : null);
const count = (value: Figure): number | null => (value === 0 ? 0 : positive(value));

/** Little's law: requests in flight are their rate times their latency. */
function inferredConcurrency(reading: Reading): number | null {
  const { outputTokPerS = null, outputTokens = null, ttftMeanMs, tpotMeanMs } = reading;
  const requestsPerS = ratio(outputTokPerS, outputTokens) ?? reading.requestsPerS;
  const summedMs = ttftMeanMs && tpotMeanMs && outputTokens && ttftMeanMs + (outputTokens - 1) * tpotMeanMs;
  const latencyMs = reading.meanLatencyMs || summedMs;
  return positive(requestsPerS && latencyMs && (requestsPerS * latencyMs) / 1000);
}

function failureReason({ completed, failed, requested, failedShare }: Reading): string | null {
  if (!completed && failed && !failedShare) return `${formatCount(failed, 'request')} failed, out of an unknown number`;
  const missing = requested && completed ? requested - completed : null;
  const lost = missing === null ? (failed ?? null) : Math.max(missing, failed ?? 0);
  const share = completed && lost !== null ? lost / (completed + lost) : (failedShare ?? 0);
  const fate = (failed ?? Infinity) < (lost ?? 0) ? 'never completed' : 'failed';
  return share > MAX_FAILED_SHARE ? `${formatPercent(share)} of its requests ${fate}` : null;
}

/** Catches a total, a peak or a figure for one user that stands where the output throughput should. */
function mismatchReason({ completed, outputTokens, durationS }: Reading, outputTokPerS: number): string | null {
  if (!completed || !outputTokens || !durationS) return null;
  const expected = (completed * outputTokens) / durationS;
  if (Math.abs(outputTokPerS - expected) <= 0.1 * expected + 0.01) return null;
  return `it states ${formatNumber(outputTokPerS)} tok/s, but its tokens and duration give ${formatNumber(expected)}`;
}

function setupOf({ server = {} }: Reading): Server {
  const { model = null, gpu = null } = server;
  return {
    model,
    engine: server.engine ?? null,
    gpu,
    gpus: positive(server.gpus) ?? gpuCountOf(gpu),
    tensorParallel: positive(server.tensorParallel),
    precision: server.precision ?? precisionOf(model),
    speculative: server.speculative ?? false,
    sharedPrefixShare: count(server.sharedPrefixShare),
    date: server.date ?? null,
    label: server.label ?? null,
    checked: server.checked ?? null,
    settings: server.settings ?? null,
    variant: server.variant ?? null,
  };
}

/** The checks that every format shares. A reading with no throughput is refused; a doubtful one is kept and marked. */
export function vetRun(reading: Reading): ImportedRun {
  if (reading.completed === 0) throw new InputError('none of its requests succeeded');
  const outputTokPerS = positive(reading.outputTokPerS);
  if (outputTokPerS === null) throw new InputError('it gives no output token throughput');
  const measuredConcurrency = positive(reading.meanConcurrency);
  const meanConcurrency = measuredConcurrency ?? inferredConcurrency(reading);
  return {
    tool: reading.tool,
    concurrency: positive(reading.concurrency),
    meanConcurrency,
    isMeanConcurrencyInferred: meanConcurrency !== measuredConcurrency,
    requestRate: positive(reading.requestRate),
    repeat: count(reading.repeat),
    inputTokens: positive(reading.inputTokens),
    outputTokens: positive(reading.outputTokens),
    outputTokPerS,
    servedTokPerS: positive(reading.servedTokPerS) ?? outputTokPerS,
    ...ttftsOf((_, field) => positive(reading[field])),
    tpotP50Ms: positive(reading.tpotP50Ms),
    completed: count(reading.completed),
    failed: count(reading.failed),
    server: setupOf(reading),
    warnings: reading.warnings ?? [],
    excluded: reading.excluded ?? failureReason(reading) ?? mismatchReason(reading, outputTokPerS),
  };
}
