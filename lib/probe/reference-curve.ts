import { engineById, gpuById } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import { contextOf, plainServerOf } from '../options/context';
import { curveOf, type ServingCurve } from '../performance/curve';
import { profileOf } from '../performance/profile';
import type { OwnCurve } from '../scenario/own-curve';
import type { Scenario } from '../scenario/schema';

/** What the plan would have assumed for the probed set-up and shape, had the user brought no curves. */
export function referenceCurve(probed: OwnCurve, scenario: Scenario, published: readonly Curve[]): ServingCurve | null {
  if (probed.model !== scenario.model) return null;
  const context = contextOf({ ...scenario, precision: probed.precision, curves: [] }, published);
  const plain = plainServerOf(context, engineById(probed.engine), gpuById(probed.gpu));
  const profile = profileOf({ ...plain, gpusPerReplica: probed.gpus }, context.curves);
  const curve = curveOf(profile, probed, { ttftStatistic: scenario.target.ttftPercentile });
  return curve.evidence === 'unavailable' ? null : curve;
}
