import type { Staircase } from '../cost/staircase';
import { justAbove, volumeAxis } from './search';

/** A staircase's corners between two volumes, for a chart. Each point holds until the next. */
export function billSteps(staircase: Staircase, from: number, to: number): { x: number; y: number }[] {
  const { min, nextStep } = volumeAxis(staircase);
  const start = Math.max(min, from);
  const corners = [{ x: from, y: staircase.usdAt(start) }];
  for (let volume = nextStep(start); volume < to; volume = nextStep(justAbove(volume))) {
    const y = staircase.usdAt(justAbove(volume));
    if (y !== corners.at(-1)?.y) corners.push({ x: volume, y });
  }
  return [...corners, { x: to, y: staircase.usdAt(to) }];
}

/** How far a chart looks past what it must show. */
const REACH = 2;
/** Two volumes further apart than this do not both show on a linear axis. */
const MAX_LINEAR_RATIO = 12;

/** Volumes that enclose the user's and the break-even. */
export function volumeWindow(volume: number, breakEven: number | null) {
  const [least, most] = [Math.min(volume, breakEven ?? volume), Math.max(volume, breakEven ?? volume)];
  const isLog = most / least > MAX_LINEAR_RATIO;
  return { from: isLog ? least / REACH : 0, to: most * REACH, isLog };
}
