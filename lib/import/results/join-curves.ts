import { groupBy, unique } from '../../base/collections';
import { formatList } from '../../base/format';
import { MAX_POINTS_PER_CURVE } from '../../scenario/limits';
import type { OwnCurve } from '../../scenario/own-curve';
import type { Sweep } from './group-runs';

export interface SweptCurve {
  curve: OwnCurve;
  sweeps: Sweep[];
}

const filesOf = (sweep: Sweep): string[] => unique(sweep.map(({ file }) => file));
const isDistinct = (items: unknown[]): boolean => new Set(items).size === items.length;

function joined(parts: [SweptCurve, ...SweptCurve[]]): SweptCurve[] {
  const sweeps = parts.flatMap((part) => part.sweeps);
  const points = parts.flatMap(({ curve }) => curve.points).toSorted((a, b) => a.concurrency - b.concurrency);
  // What one file keeps apart, it keeps apart for a reason.
  const fits =
    points.length <= MAX_POINTS_PER_CURVE &&
    isDistinct(points.map((point) => point.concurrency)) &&
    isDistinct(sweeps.flatMap(filesOf));
  return fits ? [{ curve: { ...parts[0].curve, points }, sweeps }] : parts;
}

/** Sweeps in files with unlike names become one curve where the set-up is the same and no load comes twice. */
export function joinCurves(curves: readonly SweptCurve[]): SweptCurve[] {
  const setupOf = ({ curve: { points, date, ...server }, sweeps }: SweptCurve) =>
    JSON.stringify([server, sweeps[0]?.[0].server.tensorParallel, sweeps[0]?.[0].server.settings]);
  return [...groupBy(curves, setupOf).values()].flatMap(joined);
}

export function describeJoin({ sweeps }: SweptCurve): string | null {
  if (sweeps.length === 1) return null;
  const names = formatList(sweeps.map(([{ file }]) => file));
  return `The runs of ${names} are joined into one curve: the set-up is the same and the loads differ. If they come from different servers, import them one at a time.`;
}
