import { unique } from '../base/collections';
import { publishedPrecisionsOf } from '../catalog/checkpoints';
import { PRECISIONS } from '../catalog/precision';
import type { Curve } from '../catalog/schema';
import { precisionOf } from '../options/precision';
import { type Plan, planOfContenders } from '../plan/plan';
import { withModel } from '../scenario/edit';
import { modelOf } from '../scenario/model';
import type { Scenario } from '../scenario/schema';

/** The scenario's own model, and then those that it names. */
export const comparedModelsOf = ({ model, compareWith }: Scenario): string[] => unique([model, ...compareWith]);

/** The same traffic on one model, in each precision that it is published in. It says nothing of quality. */
export function plansOfModel(scenario: Scenario, id: string, published: readonly Curve[], today: string): Plan[] {
  const isOwnModel = id === scenario.model;
  const moved = isOwnModel ? scenario : withModel(scenario, id);
  const model = modelOf(moved);
  // What a plan would settle on is lower than the default where that fits nowhere.
  const settled = precisionOf({ ...moved, precision: null }, published);
  const precisions = [...publishedPrecisionsOf(model), settled, isOwnModel && scenario.precision];
  return PRECISIONS.filter((precision) => precisions.includes(precision)).map((precision) => ({
    today,
    ...planOfContenders({ ...moved, precision }, published),
  }));
}
