import { engineById, gpuById } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import { canJudgeTtft, setupOf } from '../options/context';
import { keyOf } from '../options/sizing';
import { TARGET_MISSED } from '../performance/operating-point';
import { answersAsMeasured, isScalable } from '../performance/serving-curve';
import type { Plan } from '../plan/plan';

/** Why a curve of the user's, for this plan's model and precision, is behind no bill. Null if nothing stops it. */
export function whyUnused(curve: Curve, plan: Plan): string | null {
  const setup = setupOf(plan, engineById(curve.engine), gpuById(curve.gpu), curve.gpus);
  if (!plan.engines.includes(setup.engine)) return 'Its engine is switched off.';
  if (!plan.gpus.includes(setup.gpu)) return 'Its GPU is switched off.';
  // In these two cases the set-up rests on other evidence, so what befell it says nothing of this curve.
  if (!canJudgeTtft(curve, plan))
    return `It has no p${plan.scenario.target.ttftPercentile} TTFT to check your limit against.`;
  if (!isScalable(curve) && !answersAsMeasured(curve, setup, plan.workload)) {
    return 'Its prompts are too short to scale to your request shape.';
  }
  const key = keyOf(setup);
  if (plan.unpriced.some((option) => option.key === key)) return 'Its GPU has no price.';
  const ruledOut = plan.ruledOut.find((option) => option.key === key);
  if (!ruledOut) return null;
  return ruledOut.code === TARGET_MISSED ? `It misses your target. ${ruledOut.reason}` : ruledOut.reason;
}
