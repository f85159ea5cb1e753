import { groupBy, unique } from '../base/collections';
import { sourceById } from '../catalog/catalog';
import type { Curve } from '../catalog/schema';
import { servingCurveFor } from '../performance/serving-curve';
import { type Setup, unavailable } from '../performance/types';
import { type Context, canJudgeTtft, isBarred, setupOf } from './context';
import { type RuledOut, ruleOut, type SizedOption, sizeOption } from './sizing';

/** Tensor parallelism within one machine. Any other count joins in once a curve has it. */
const GPU_COUNTS = [1, 2, 4, 8];
const NO_CURVES: readonly Curve[] = [];

function evaluate(setup: Setup, curves: readonly Curve[], context: Context): SizedOption | RuledOut {
  if (isBarred(setup.engine, context)) {
    return ruleOut(setup, unavailable('non-nvidia', 'It runs on NVIDIA alone, and you need other hardware.'));
  }
  const pinned = context.scenario.pin.source;
  const notInSource = () =>
    ruleOut(setup, unavailable('not-measured', `Not measured by the pinned source, ${sourceById(pinned ?? '').name}.`));
  if (pinned && curves.length === 0) return notInSource();

  const judgeable = curves.filter((curve) => canJudgeTtft(curve, context));
  const ofSetup = judgeable.length > 0 ? judgeable : curves;
  const curve = servingCurveFor(setup, context.workload, ofSetup);
  if (curve.evidence === 'unavailable') return ruleOut(setup, curve);
  return pinned && curve.evidence === 'estimated' ? notInSource() : sizeOption(setup, curve, context);
}

/** Every engine on every GPU and GPU count: sized, or ruled out with the reason. */
export function evaluateCandidates(context: Context): (SizedOption | RuledOut)[] {
  const atPrecision = context.curves.filter((curve) => curve.precision === context.scenario.precision);
  const curvesByPair = groupBy(atPrecision, (curve) => `${curve.engine}/${curve.gpu}`);
  const results: (SizedOption | RuledOut)[] = [];
  for (const engine of context.engines) {
    for (const gpu of context.gpus) {
      const curves = curvesByPair.get(`${engine.id}/${gpu.id}`) ?? NO_CURVES;
      const usual = engine.ownCurvesOnly ? [] : GPU_COUNTS;
      const counts = curves.length === 0 ? usual : unique([...usual, ...curves.map((curve) => curve.gpus)]);
      for (const count of counts) {
        const ofSetup = curves.filter((curve) => curve.gpus === count);
        results.push(evaluate(setupOf(context, engine, gpu, count), ofSetup, context));
      }
    }
  }
  return results;
}
