import { twinsOf } from '../catalog/architecture';
import { asCurve } from '../options/evidence';
import { keyOf } from '../options/setups';
import type { RuledOut } from '../options/sizing';
import { serverOfRun } from '../performance/server';
import type { Plan } from '../plan/plan';
import type { OwnCurve } from '../scenario/own-curve';

/** Why a curve of the user's is behind no bill. */
export type Disuse =
  | { kind: 'other-model' | 'other-precision' | 'source-pinned' | 'engine-off' | 'gpu-off' }
  | { kind: 'unpriced' | 'superseded' }
  | { kind: 'ruled-out'; ruledOut: RuledOut };

/** Null for a curve that a set-up's bill rests on. */
export function whyUnused(own: OwnCurve, plan: Plan): Disuse | null {
  const { scenario } = plan;
  if (!twinsOf(scenario.model).includes(own.model)) return { kind: 'other-model' };
  if (own.precision !== scenario.precision) return { kind: 'other-precision' };
  if (scenario.pin.source) return { kind: 'source-pinned' };
  const curve = asCurve(own);
  const server = serverOfRun(curve, plan.model);
  if (!plan.engines.includes(server.engine)) return { kind: 'engine-off' };
  if (!plan.gpus.includes(server.gpu)) return { kind: 'gpu-off' };
  const key = keyOf(server);
  const ruledOut = plan.ruledOut.find((each) => each.key === key);
  if (ruledOut) return { kind: 'ruled-out', ruledOut };
  const option = plan.options.find((each) => each.key === key);
  if (!option) return { kind: 'unpriced' };
  // By value: a remembered plan may hold an equal copy of the curve.
  return JSON.stringify(option.curve.basis) === JSON.stringify(curve) ? null : { kind: 'superseded' };
}
