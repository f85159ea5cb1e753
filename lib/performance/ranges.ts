import stored from '../../data/ranges.json';
import type { Range } from './types';

/**
 * What stands between a figure and the nearest measurement. `rerun` is the step from a published run to anyone else's
 * run of the same set-up, with other versions and settings. The trials of an engine, a model and a GPU
 * already hide whole runs, so those gaps do not add it.
 */
export type Gap = keyof typeof stored;

export const GAPS = Object.keys(stored) as Gap[];

/** How far a figure reaches across each of its gaps. 1 is the reach at which that gap's stored range applies. */
export type Reach = Partial<Record<Gap, number>>;

/** By gap: the 10th and 90th percentile of log(measured / predicted throughput) over reach, on held-out points. */
export type Ranges = Record<Gap, number[]>;

/** Gaps are taken as independent, so they add in quadrature. A logarithm, for the low end (0) or the high one (1). */
function spreadOf(reach: Reach, end: 0 | 1, ranges: Ranges, spreadSoFar = 0): number {
  let squares = spreadSoFar ** 2;
  for (const gap of Object.keys(reach) as Gap[]) squares += ((ranges[gap][end] ?? 0) * (reach[gap] ?? 0)) ** 2;
  // A run never leaves us knowing less than we would without it.
  const spreadAcross = (gap: Gap) => Math.abs(ranges[gap][end] ?? 0);
  const withoutRuns = Math.min(
    reach['gpu-count'] ? spreadAcross('engine') : Infinity,
    reach.model || reach.gpu ? Infinity : spreadAcross('model-on-gpu'),
  );
  return Math.min(Math.sqrt(squares), Math.max(spreadSoFar, withoutRuns));
}

/** A range, or a measurement's lack of one, after some further gaps. */
export const widened = (range: Range | null, reach: Reach, ranges: Ranges = stored): Range => ({
  low: Math.exp(-spreadOf(reach, 0, ranges, -Math.log(range?.low ?? 1))),
  high: Math.exp(spreadOf(reach, 1, ranges, Math.log(range?.high ?? 1))),
});

/** The 80% range as factors on throughput. */
export const throughputRange = (reach: Reach, ranges?: Ranges): Range => widened(null, reach, ranges);

/** 0 at a measurement and 1 at twice or half of it: steep at first, then as the square root of the distance. */
export function reachOver(logDistance: number): number {
  const doublings = Math.abs(logDistance) / Math.LN2;
  return doublings * Math.sqrt(1.1 / (doublings + 0.1));
}
