import { engineById, gpuById } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import { contextOf, setupOf } from '../options/context';
import { servingCurveFor } from '../performance/serving-curve';
import type { ServingCurve } from '../performance/types';
import type { OwnCurve } from '../scenario/own-curve';
import type { Scenario } from '../scenario/schema';

const SETUP_FIELDS = ['engine', 'gpu', 'gpus', 'precision'] as const;

/** What the plan would have assumed for the probed set-up and shape, had the user brought no curves. */
export function referenceCurve(probed: OwnCurve, scenario: Scenario, published: readonly Curve[]): ServingCurve | null {
  if (probed.model !== scenario.model) return null;
  const context = contextOf({ ...scenario, precision: probed.precision, curves: [] }, published);
  const server = setupOf(context, engineById(probed.engine), gpuById(probed.gpu), probed.gpus);
  const ofSetup = context.curves.filter((curve) => SETUP_FIELDS.every((field) => curve[field] === probed[field]));
  const curve = servingCurveFor(server, probed, ofSetup);
  return curve.evidence === 'unavailable' ? null : curve;
}
