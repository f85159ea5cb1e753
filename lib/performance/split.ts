import { oncePer } from '../base/cache';
import type { Curve } from '../catalog/schema';
import { preferredCurve, shapeRatio } from './choose-curve';
import { ESTIMATOR } from './estimator';
import { loadPointsOf, scaledLatency } from './load-points';
import { kvDemand } from './memory';
import { reachOver, throughputRange } from './ranges';
import { type Unavailable, unavailable, type Warning } from './reasons';
import { workloadOf } from './scale';
import type { Server, Split } from './server';
import { contextObstacle } from './support';
import { decodeStepSeconds, timingOf } from './timing';
import type { LoadPoint, ServingCurve, Workload } from './types';
import { GPUS_PER_MACHINE } from './unit-costs';

/** Under this share of its measured work, a side is worth a warning. */
const MOSTLY_IDLE = 0.6;

const TOO_FAR = unavailable({ code: 'shape-not-measured' });

/** A measured load, as each side saw it. */
interface Stages {
  point: LoadPoint;
  requestsPerS: number;
  waitSeconds: number;
  /** Requests that are past their first token, by Little's law. */
  decoding: number;
  stepSeconds: number;
}

const stagesOf = oncePer((run: Curve): Stages[] =>
  loadPointsOf(run).map((point) => {
    const requestsPerS = point.outputTokPerS / run.outputTokens;
    const waiting = (requestsPerS * (point.ttftMs.mean ?? point.ttftMs.p50 ?? 0)) / 1000;
    const decoding = Math.max(point.concurrency - waiting, Math.min(1, point.concurrency));
    const waitSeconds = (point.concurrency - decoding) / requestsPerS;
    return { point, requestsPerS, waitSeconds, decoding, stepSeconds: decoding / point.outputTokPerS };
  }),
);

/** The measured step at a batch no larger than that of `stages[index]`. Below the lightest load, it gets no faster. */
function stepSecondsAt(stages: readonly Stages[], index: number, decoding: number): number {
  const [lower, upper] = [stages[index - 1], stages[index] as Stages];
  if (!lower || decoding >= upper.decoding) return upper.stepSeconds;
  if (decoding <= lower.decoding) return stepSecondsAt(stages, index - 1, decoding);
  const share = (decoding - lower.decoding) / (upper.decoding - lower.decoding);
  return lower.stepSeconds + share * (upper.stepSeconds - lower.stepSeconds);
}

/** One run, as the physical model sees its decode workers. Only ratios are taken from the model. */
function modelRun(run: Curve, server: Server, { decodeGpus, decodeWorkers = 1, dpAttention }: Split) {
  const costsOn = (gpusPerReplica: number) =>
    ESTIMATOR.profileOf({ ...server, attentionRanks: dpAttention ? gpusPerReplica : 1, gpusPerReplica }).costs;
  const workerGpus = Math.ceil(decodeGpus / decodeWorkers);
  // The model is fitted within one machine, so a wider worker is timed as its share of one.
  const timedGpus = Math.min(workerGpus, GPUS_PER_MACHINE);
  const { kv, kvPoolBytes } = costsOn(workerGpus);
  const mostDecoding = Math.max(...stagesOf(run).map(({ decoding }) => decoding));
  const provenBytes = mostDecoding * kvDemand(kv, workloadOf(run)).perRequest;
  const pools = dpAttention ? decodeGpus : decodeWorkers;
  return {
    server,
    asMeasured: timingOf(costsOn(timedGpus), workloadOf(run)),
    timedShare: timedGpus / decodeGpus,
    kv,
    pools,
    bytesPerPool: Math.max(provenBytes, decodeWorkers * kvPoolBytes) / pools,
  };
}

/** The latest of each run, because a plan moves hundreds and only the request shape changes between plans. */
const modelledRuns = new WeakMap<Curve, ReturnType<typeof modelRun>>();

/** How the work of each side changes from a run's request shape to the user's. */
function changesOf(run: Curve, server: Server, split: Split, workload: Workload) {
  let modelled = modelledRuns.get(run);
  if (modelled?.server.model !== server.model || modelled.server.kvPrecision !== server.kvPrecision) {
    modelled = modelRun(run, server, split);
    modelledRuns.set(run, modelled);
  }
  const { asMeasured, timedShare, kv, pools, bytesPerPool } = modelled;
  const wanted = timingOf(asMeasured.costs, workload);
  const { shared, perRequest } = kvDemand(kv, workload);
  const requestsPerPool = (bytesPerPool - shared) / perRequest;
  return {
    prefill: wanted.prefill / asMeasured.prefill,
    mostDecoding: requestsPerPool < 1 ? 0 : pools * requestsPerPool,
    step(decoding: number) {
      const batch = Math.max(1, decoding * timedShare);
      return decodeStepSeconds(wanted, batch) / decodeStepSeconds(asMeasured, batch);
    },
  };
}

function idleWarning(side: 'prefill' | 'decode', share: number): Warning {
  return { code: 'split-unbalanced', side, shareOfMeasuredWork: share };
}

/**
 * A split deployment at another request shape. Its GPUs cannot change sides, so whichever side fills first is the limit:
 * prefill does no more work per second than it did in the run, and decode holds no larger a batch.
 */
export function movedSplit(
  runs: readonly Curve[],
  server: Server,
  split: Split,
  workload: Workload,
): ServingCurve | Unavailable {
  const nearest = runs.reduce((ratio, each) => Math.min(ratio, shapeRatio(each, workload)), Infinity);
  const run = preferredCurve(runs.filter((each) => shapeRatio(each, workload) === nearest)) as Curve;
  const tooLong = contextObstacle(server, workload);
  if (tooLong) return tooLong;

  const { outputTokens } = workload;
  const changes = changesOf(run, server, split, workload);
  const stages = stagesOf(run);
  // Much of a measured TTFT is transfer and queueing, so a shorter prompt is not assumed to cut it.
  const slowerStart = Math.max(1, changes.prefill);
  const points: LoadPoint[] = [];
  // Prefill's limit over decode's, at the busiest point.
  let balance = 1;
  let topRate = 0;
  stages.forEach(({ point, requestsPerS, waitSeconds, decoding, stepSeconds }, index) => {
    const room = Math.min(decoding, changes.mostDecoding);
    const replySeconds = outputTokens * stepSeconds * changes.step(room);
    const prefillLimit = requestsPerS / changes.prefill;
    const decodeLimit = room / replySeconds;
    const rate = Math.min(prefillLimit, decodeLimit);
    const batch = rate * replySeconds;
    const seconds = outputTokens * stepSecondsAt(stages, index, batch) * changes.step(batch);
    const concurrency = rate * (waitSeconds * slowerStart + seconds);
    if (concurrency < 1) return;
    if (rate > topRate) [topRate, balance] = [rate, prefillLimit / decodeLimit];
    const ttftMs = scaledLatency(point.ttftMs, slowerStart);
    points.push({
      concurrency,
      outputTokPerS: rate * outputTokens,
      ttftMs,
      isThroughputDerived: point.isThroughputDerived,
    });
  });
  if (points.length === 0) return TOO_FAR;

  const idleShare = Math.min(balance, 1 / balance);
  const prefixShift = workload.sharedPrefixShare - (run.sharedPrefixShare ?? 0);
  const reach = reachOver(Math.hypot(Math.log(nearest), prefixShift));
  const range = throughputRange({ shape: reach, rerun: Math.min(1, reach) });
  return {
    evidence: 'scaled',
    points: points.sort((a, b) => a.concurrency - b.concurrency),
    basis: run,
    // No run says how much its limiting side had to spare. With enough, the other side would be the limit.
    throughputRange: { low: range.low, high: Math.max(range.high, Math.sqrt(1 / idleShare)) },
    warnings: idleShare < MOSTLY_IDLE ? [idleWarning(balance < 1 ? 'decode' : 'prefill', idleShare)] : [],
  };
}
