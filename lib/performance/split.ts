import { oncePer } from '../base/cache';
import { minBy } from '../base/collections';
import { formatPercent } from '../base/format';
import type { Curve, LatencyMs } from '../catalog/schema';
import { preferredCurve, shapeRatio } from './choose-curve';
import { ESTIMATOR } from './estimator';
import { TTFT_STATISTICS } from './interpolate';
import { loadPointsOf } from './load-points';
import { kvDemand } from './memory';
import { reachOver, throughputRange } from './ranges';
import { workloadOf } from './scale';
import { contextObstacle } from './support';
import { decodeStepSeconds, timingOf } from './timing';
import {
  type LoadPoint,
  type ServingCurve,
  type Setup,
  type Split,
  type Unavailable,
  unavailable,
  type Warning,
  type Workload,
} from './types';
import { GPUS_PER_MACHINE } from './unit-costs';

/** Under this share of its measured work, a side is worth a warning. */
const MOSTLY_IDLE = 0.6;

const TOO_FAR = unavailable(
  'shape-not-measured',
  'This split of prefill and decode was measured on much shorter requests, which do not show that it can serve yours.',
);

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

/** How the work of each side changes from a run's request shape to the user's. Only ratios come from the model. */
function changesOf(run: Curve, setup: Setup, { decodeGpus, decodeWorkers = 1, dpAttention }: Split, wanted: Workload) {
  const layout = dpAttention ? 'dp-attention' : 'tensor-parallel';
  const costsOn = (gpusPerReplica: number) => ESTIMATOR.profileOf({ ...setup, layout, gpusPerReplica }).costs;
  const workerGpus = Math.ceil(decodeGpus / decodeWorkers);
  // The model is fitted within one machine, so a wider worker is timed as its share of one.
  const timedGpus = Math.min(workerGpus, GPUS_PER_MACHINE);
  const timed = costsOn(timedGpus);
  const worker = workerGpus === timedGpus ? timed : costsOn(workerGpus);
  const [before, after] = [timingOf(timed, workloadOf(run)), timingOf(timed, wanted)];

  const [held, needed] = [kvDemand(worker.kv, workloadOf(run)), kvDemand(worker.kv, wanted)];
  const provenBytes = Math.max(...stagesOf(run).map(({ decoding }) => decoding)) * held.perRequest;
  const pools = dpAttention ? decodeGpus : decodeWorkers;
  const bytesPerPool = Math.max(provenBytes, decodeWorkers * worker.kvPoolBytes) / pools;
  const requestsPerPool = (bytesPerPool - needed.shared) / needed.perRequest;
  return {
    prefill: after.prefill / before.prefill,
    mostDecoding: requestsPerPool < 1 ? 0 : pools * requestsPerPool,
    step(decoding: number) {
      const batch = Math.max(1, (decoding * timedGpus) / decodeGpus);
      return decodeStepSeconds(after, batch) / decodeStepSeconds(before, batch);
    },
  };
}

function idleWarning(side: 'prefill' | 'decode', share: number): Warning {
  return {
    code: 'split-unbalanced',
    message: `At your request shape its ${side} GPUs do ${formatPercent(share)} of the work that they did in the run, so another split may be cheaper.`,
  };
}

/**
 * A split deployment at another request shape. Its GPUs cannot change sides, so whichever side fills first is the limit:
 * prefill does no more work per second than it did in the run, and decode holds no larger a batch.
 */
export function movedSplit(
  runs: readonly Curve[],
  setup: Setup,
  split: Split,
  workload: Workload,
): ServingCurve | Unavailable {
  const nearest = Math.min(...runs.map((each) => shapeRatio(each, workload)));
  const run = preferredCurve(runs.filter((each) => shapeRatio(each, workload) === nearest)) as Curve;
  const tooLong = contextObstacle(setup, workload);
  if (tooLong) return tooLong;

  const { outputTokens } = workload;
  const changes = changesOf(run, setup, split, workload);
  const stages = stagesOf(run);
  // Much of a measured TTFT is transfer and queueing, so a shorter prompt is not assumed to cut it.
  const slowerStart = Math.max(1, changes.prefill);
  const moved = stages.map(({ point, requestsPerS, waitSeconds, decoding, stepSeconds }, index) => {
    const room = Math.min(decoding, changes.mostDecoding);
    const replySeconds = outputTokens * stepSeconds * changes.step(room);
    const [prefillLimit, decodeLimit] = [requestsPerS / changes.prefill, room / replySeconds];
    const rate = Math.min(prefillLimit, decodeLimit);
    const batch = rate * replySeconds;
    const seconds = outputTokens * stepSecondsAt(stages, index, batch) * changes.step(batch);
    const ttftMs: LatencyMs = {};
    for (const statistic of TTFT_STATISTICS) {
      const measured = point.ttftMs[statistic];
      if (measured !== undefined) ttftMs[statistic] = measured * slowerStart;
    }
    return {
      concurrency: rate * (waitSeconds * slowerStart + seconds),
      outputTokPerS: rate * outputTokens,
      ttftMs,
      isThroughputDerived: point.isThroughputDerived,
      balance: prefillLimit / decodeLimit,
    };
  });
  const points = moved.filter(({ concurrency }) => concurrency >= 1).sort((a, b) => a.concurrency - b.concurrency);
  const busiest = minBy(points, ({ outputTokPerS }) => [-outputTokPerS]);
  if (!busiest) return TOO_FAR;

  const { balance } = busiest;
  const idleShare = Math.min(balance, 1 / balance);
  const prefixShift = workload.sharedPrefixShare - (run.sharedPrefixShare ?? 0);
  const reach = reachOver(Math.hypot(Math.log(nearest), prefixShift));
  const range = throughputRange({ shape: reach, rerun: Math.min(1, reach) });
  return {
    evidence: 'scaled',
    points,
    basis: run,
    // No run says how much its limiting side had to spare. With enough, the other side would be the limit.
    throughputRange: { low: range.low, high: Math.max(range.high, Math.sqrt(1 / idleShare)) },
    warnings: idleShare < MOSTLY_IDLE ? [idleWarning(balance < 1 ? 'decode' : 'prefill', idleShare)] : [],
  };
}
