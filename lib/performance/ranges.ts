import stored from '../../data/ranges.json';
import type { Range } from './types';

/**
 * What stands between a figure and the nearest measurement. `rerun` is the step from a published run to anyone else's
 * run of the same set-up, with other versions and settings. The trials of a whole model, GPU or pairing of the two
 * already hide all such runs, so those gaps do not add it.
 */
export type Gap = keyof typeof stored;

/** How far a figure reaches across each of its gaps. 1 is the reach at which that gap's stored range applies. */
export type Reach = Partial<Record<Gap, number>>;

/** By gap: the 10th and 90th percentile of log(measured / predicted throughput) over reach, on held-out points. */
export type Ranges = Record<Gap, number[]>;

/** The 80% range as factors on throughput. Gaps are taken as independent, so they add in quadrature. */
export function throughputRange(reach: Reach, ranges: Ranges = stored): Range {
  let below = 0;
  let above = 0;
  for (const gap of Object.keys(reach) as Gap[]) {
    const [low = 0, high = 0] = ranges[gap];
    below += (low * (reach[gap] ?? 0)) ** 2;
    above += (high * (reach[gap] ?? 0)) ** 2;
  }
  return { low: Math.exp(-Math.sqrt(below)), high: Math.exp(Math.sqrt(above)) };
}

/** 0 at a measurement and 1 at twice or half of it: steep at first, then as the square root of the distance. */
export function reachOver(logDistance: number): number {
  const doublings = Math.abs(logDistance) / Math.LN2;
  return doublings * Math.sqrt(1.1 / (doublings + 0.1));
}

/** A range, or a measurement's lack of one, after some further gaps. */
export function widened(range: Range | null, reach: Reach): Range {
  const more = throughputRange(reach);
  const spread = (end: keyof Range) => Math.hypot(Math.log(range?.[end] ?? 1), Math.log(more[end]));
  return { low: Math.exp(-spread('low')), high: Math.exp(spread('high')) };
}
