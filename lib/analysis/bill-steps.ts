import type { Staircase } from '../cost/staircase';
import { justAbove, volumeAxis } from './search';

/** A staircase's corners up to some volume, for a chart. Each point holds until the next. */
export function billSteps(staircase: Staircase, maxTokensPerMonth: number): { x: number; y: number }[] {
  const axis = { ...volumeAxis(staircase), max: maxTokensPerMonth };
  const corners = [{ x: 0, y: staircase.usdAt(axis.min) }];
  for (let volume = axis.nextStep(axis.min); volume < axis.max; volume = axis.nextStep(justAbove(volume))) {
    const y = staircase.usdAt(justAbove(volume));
    if (y !== corners.at(-1)?.y) corners.push({ x: volume, y });
  }
  return [...corners, { x: axis.max, y: staircase.usdAt(axis.max) }];
}
