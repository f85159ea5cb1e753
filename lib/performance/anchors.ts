import type { Curve } from '../catalog/schema';
import { loadPointsOf } from './load-points';
import { kvDemand } from './memory';
import type { Server } from './server';
import { modelledSecondsPerToken, type Timing } from './timing';
import { cachedShareOf, type LoadPoint, type Workload } from './types';
import type { UnitCosts } from './unit-costs';

/** A run, beside what the fitted model makes of it. The ratio between the two corrects the model near that run. */
export interface Anchor {
  run: Curve;
  points: LoadPoint[];
  first: LoadPoint;
  last: LoadPoint;
  /** The model, on the run's own server and request shape. */
  timing: Timing;
  /** How far its settings are from the server that is being corrected, in the units of `shapeDistance`. */
  settingsDistance: number;
  /** How many times as far another request shape counts: a lesser run speaks only near its own. */
  shapeScale: number;
  isSaturated: boolean;
}

/** A run whose throughput grew as a lower power of its load than this, at its end, had saturated. */
const SATURATED_GROWTH = 0.15;

/** The pool was at least large enough for the requests that were past their first token, by Little's law. */
export function provenPoolBytes(costs: UnitCosts, workload: Workload, points: readonly LoadPoint[]): number {
  let running = 1;
  for (const { concurrency, outputTokPerS, ttftMs } of points) {
    const waiting = ((outputTokPerS / workload.outputTokens) * (ttftMs.mean ?? ttftMs.p50 ?? 0)) / 1000;
    running = Math.max(running, concurrency - waiting);
  }
  const { shared, perRequest } = kvDemand(costs.kv, workload);
  const ranks = costs.server.attentionRanks;
  return ranks * shared + Math.max(ranks, running) * perRequest;
}

export const withProvenPool = (costs: UnitCosts, workload: Workload, points: readonly LoadPoint[]): UnitCosts => ({
  ...costs,
  kvPoolBytes: Math.max(costs.kvPoolBytes, provenPoolBytes(costs, workload, points)),
});

export function anchorOf(run: Curve, timing: Timing, settingsDistance: number, shapeScale: number): Anchor {
  const points = loadPointsOf(run);
  const [first, last] = [points[0], points.at(-1)] as [LoadPoint, LoadPoint];
  const isSaturated = points.some(
    ({ concurrency, outputTokPerS }) =>
      last.outputTokPerS / outputTokPerS < (last.concurrency / concurrency) ** SATURATED_GROWTH &&
      concurrency < last.concurrency,
  );
  return { run, points, first, last, timing, settingsDistance, shapeScale, isSaturated };
}

/** Speculation and context parallelism count as one doubling of the prompt. Other settings count for less. */
export function settingsDistance(a: Server, b: Server): number {
  const drafts = a.draftTokens === b.draftTokens ? 0 : a.draftTokens && b.draftTokens ? 0.3 : 1;
  return drafts + Number(a.contextRanks !== b.contextRanks) + (a.kvPrecision === b.kvPrecision ? 0 : 0.3);
}

/** In doublings of the prompt. The reply's length moves a curve less, and the cached share more. */
export const shapeDistance = (run: Curve, workload: Workload): number =>
  Math.hypot(
    Math.log2(workload.inputTokens / run.inputTokens),
    Math.log2(workload.outputTokens / run.outputTokens) / 2,
    2 * (cachedShareOf(workload) - (run.sharedPrefixShare ?? 0)),
  );

/** 0 within the loads that a run covered. */
export const doublingsPast = ({ first, last }: Anchor, concurrency: number): number =>
  concurrency > last.concurrency
    ? Math.log2(concurrency / last.concurrency)
    : concurrency < first.concurrency
      ? Math.log2(first.concurrency / concurrency)
      : 0;

/** The run's points on either side of a load, and how far it lies between them. Past an end, both are that end. */
export function neighboursOf({ points, last }: Anchor, concurrency: number) {
  const index = points.findIndex((point) => point.concurrency >= concurrency);
  const to = points[index] ?? last;
  const from = (to.concurrency > concurrency && points[index - 1]) || to;
  return { from, to, share: from === to ? 0 : (concurrency - from.concurrency) / (to.concurrency - from.concurrency) };
}

/**
 * The logarithm of measured over modelled time per token. Between two points, throughput stays under the higher, though
 * the model may bend above it. Past the end of a saturated run, it stays level.
 */
export function timeErrorAt(anchor: Anchor, concurrency: number): number {
  const errorOf = (load: number, { outputTokPerS }: LoadPoint) =>
    Math.log(load / outputTokPerS / modelledSecondsPerToken(anchor.timing, load));
  const { from, to, share } = neighboursOf(anchor, concurrency);
  if (from === to) return errorOf(anchor.isSaturated ? Math.max(concurrency, to.concurrency) : to.concurrency, to);
  const blended = errorOf(from.concurrency, from) * (1 - share) + errorOf(to.concurrency, to) * share;
  return Math.max(blended, errorOf(concurrency, from.outputTokPerS > to.outputTokPerS ? from : to));
}
