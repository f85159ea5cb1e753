import { doublingsPast } from './anchors';
import { evidenceAt } from './capacity';
import { curveOf, type ServingCurve } from './curve';
import type { Profile } from './profile';
import { isUnavailable, type Unavailable } from './reasons';
import type { Server } from './server';
import type { CurvePoint, Evidence, TtftStatistic, Workload } from './types';

export interface LoadQuery {
  server: Server;
  workload: Workload;
  concurrency: number;
}

export interface Estimate {
  evidence: Evidence;
  curve: ServingCurve;
  point: CurvePoint;
  doublingsPastRuns: number;
}

/** A server's curve, read at one load. */
export function estimateAt(
  profile: Profile,
  workload: Workload,
  concurrency: number,
  ttftStatistic: TtftStatistic,
): Estimate | Unavailable {
  const curve = curveOf(profile, workload, { ttftStatistic, span: { from: concurrency, to: concurrency } });
  if (isUnavailable(curve)) return curve;
  const point = curve.points.find((each) => each.concurrency === concurrency) as CurvePoint;
  const nearest = profile.anchors.find(({ run }) => run === curve.basis);
  const doublingsPastRuns = nearest ? doublingsPast(nearest, concurrency) : 0;
  return { evidence: evidenceAt(curve, point), curve, point, doublingsPastRuns };
}
