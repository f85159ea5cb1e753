import fitted from '../../data/sessions.json';
import type { Curve } from '../catalog/schema';
import { between, secondsPerToken } from './interpolate';
import { kvDemand } from './memory';
import type { OperatingPoint } from './operating-point';
import { ASSUMED_SPREADS } from './ranges';
import { prefillSeconds, type Timing, timingOf } from './timing';
import type { CurvePoint, Workload } from './types';
import type { UnitCosts } from './unit-costs';

/** Assumed: half of PCIe 5, for each GPU. */
const RELOAD_BYTES_PER_S = 32e9;

/** Where one replica keeps its sessions' histories between turns. */
export interface Histories {
  /** The sessions whose histories stay in the GPUs' pool. */
  sessionsInPool: number;
  /** Those whose histories stay there or in host memory. */
  sessionsHeld: number;
  sessionTokPerS: number;
  reloadSeconds: number;
  /** A turn whose history is gone. */
  missed: Timing;
}

/** Null unless the workload is sessions. Sessions need more than their mean context, as long ones and sub-agents crowd it. */
export function historiesOf(
  costs: UnitCosts,
  workload: Workload,
  memoryPerContext = fitted.memoryPerContext,
): Histories | null {
  const { sessionTokPerS, historyShare } = workload;
  if (!sessionTokPerS || !historyShare) return null;
  const { server } = costs;
  const missed = timingOf(costs, { ...workload, historyShare: 0 });
  // A rank's lone session has nobody to evict it.
  const sessionsInPool = Math.max(server.attentionRanks, missed.capacity / memoryPerContext);
  // Host memory keeps a copy of what is on the GPUs too, so the two do not add up.
  const sessionsInHost = (missed.capacity * server.offloadBytes) / costs.kvPoolBytes / memoryPerContext;
  const bytesPerGpu = (kvDemand(costs.kv, workload).perRequest * server.attentionRanks) / server.gpusPerReplica;
  const reloadSeconds = bytesPerGpu / RELOAD_BYTES_PER_S;
  return {
    sessionsInPool,
    sessionsHeld: Math.max(sessionsInPool, sessionsInHost),
    sessionTokPerS,
    reloadSeconds,
    missed,
  };
}

/** A check's figures already hold its reloads and misses, and the histories that it carried are in no doubt. */
export function asChecked(histories: Histories, { sessions = 0, inputTokens }: Curve, workload: Workload): Histories {
  if (sessions === 0) return histories;
  const proven = ((sessions * inputTokens) / workload.inputTokens) * Math.exp(ASSUMED_SPREADS.histories);
  return { ...histories, sessionsHeld: Math.max(histories.sessionsHeld, proven), reloadSeconds: 0 };
}

/** The share of turns that find their history. Past what is held, it falls with the square of the overload: the cliff. */
export const shareOfHistoriesHit = (sessions: number, sessionsHeld: number): number =>
  Math.min(1, (sessionsHeld / sessions) ** 2);

/** With a point where throughput first reaches this much, if it does. */
function withPointAt(points: readonly CurvePoint[], outputTokPerS: number): readonly CurvePoint[] {
  const index = points.findIndex((point) => point.outputTokPerS > outputTokPerS);
  const [from, to] = [points[index - 1], points[index]];
  if (!to) return points;
  if (!from) return [{ ...to, concurrency: outputTokPerS * secondsPerToken(to), outputTokPerS }, ...points];
  const spare = (point: CurvePoint) => outputTokPerS * secondsPerToken(point) - point.concurrency;
  return points.toSpliced(index, 0, between(from, to, spare(from) / (spare(from) - spare(to))));
}

/**
 * The steady state at each number of running requests. Throughput sets the number of sessions, they set the share of turns
 * that must read their whole history again, and that slows throughput in turn. `points` assume that every turn hits.
 */
export function withHistories(
  points: readonly CurvePoint[],
  hit: Timing,
  histories: Histories,
  place: number,
): CurvePoint[] {
  const { sessionsInPool, sessionsHeld, sessionTokPerS, reloadSeconds, missed } = histories;
  const doubt = Math.exp(place * ASSUMED_SPREADS.histories);
  const cliffTokPerS = sessionsHeld * doubt * sessionTokPerS;
  const missSeconds = (batch: number) => prefillSeconds(missed, batch) - prefillSeconds(hit, batch);
  return withPointAt(points, cliffTokPerS).map((point) => {
    const { concurrency, ttftMs } = point;
    const batch = Math.max(1, concurrency / hit.costs.lanes);
    // seconds = hitSeconds + lost × (1 − (cliff × seconds ÷ concurrency)²), which is a quadratic in seconds.
    const lost = (batch * missSeconds(batch)) / hit.outputTokens;
    const [a, c] = [lost * (cliffTokPerS / concurrency) ** 2, secondsPerToken(point) + lost];
    const outputTokPerS = Math.min(point.outputTokPerS, (concurrency * (1 + Math.sqrt(1 + 4 * a * c))) / (2 * c));
    const sessions = outputTokPerS / sessionTokPerS;
    const found = shareOfHistoriesHit(sessions, sessionsHeld * doubt);
    const reloaded = found - shareOfHistoriesHit(sessions, sessionsInPool * doubt);
    const waitMs = 1000 * ((1 - found) * missSeconds(1) + reloaded * reloadSeconds);
    const isAtCliff = outputTokPerS >= cliffTokPerS * (1 - 1e-9);
    const spread = isAtCliff ? Math.hypot(point.spread, ASSUMED_SPREADS.histories) : point.spread;
    return { concurrency, outputTokPerS, ttftMs: ttftMs && ttftMs + waitMs, spread };
  });
}

/** What limits a replica. `recompute` is throughput, with most histories read again. */
export type SessionLimit = 'memory' | 'speed' | 'recompute';

export function steadyStateAt({ outputTokPerS, limitedBy }: OperatingPoint, histories: Histories) {
  const sessions = outputTokPerS / histories.sessionTokPerS;
  const shareHit = shareOfHistoriesHit(sessions, histories.sessionsHeld);
  const isFull = limitedBy === 'memory' || sessions > histories.sessionsHeld * (1 - 1e-6);
  const limit: SessionLimit = shareHit < 0.5 ? 'recompute' : isFull ? 'memory' : 'speed';
  const needsOffload = sessions > histories.sessionsInPool * Math.exp(-ASSUMED_SPREADS.histories);
  return { shareHit, limit, needsOffload };
}
