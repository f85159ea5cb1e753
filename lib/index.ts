// The package's public surface. Whatever is exported here keeps working in later releases.

import { type Answer, answerFor } from './api/answer';
import { comparedPlans, reportModels } from './api/compare';
import { dayAt } from './base/day';
import type { Curve } from './catalog/schema';
import { plan as planScenario } from './plan/plan';
import { scenariosIn } from './scenario/file';
import type { ScenarioInput } from './scenario/schema';

export { InputError } from './base/input-error';
export { ENGINES } from './catalog/catalog';
export { CITED_GPUS as GPUS, CITED_MODELS as MODELS, CITED_SOURCES as SOURCES } from './catalog/provenance';
export type { Curve, Engine, Gpu, Model, Source } from './catalog/schema';
export { readLink } from './link/read-link';
export { parseScenario } from './scenario/parse';
export type { Scenario, ScenarioInput } from './scenario/schema';

/** What `tokenbill plan --json` prints. */
export type PlanReport = Answer;

/**
 * Prices a scenario, or throws an `InputError` that names the field at fault.
 * In Node, pass `curvesOfModel` from `tokenbill/benchmarks`.
 */
export function plan(input: ScenarioInput, curvesOfModel: (model: string) => readonly Curve[]): PlanReport {
  const { scenario } = scenariosIn(input);
  return answerFor(planScenario(scenario, curvesOfModel(scenario.model), dayAt(Date.now())));
}

/** What `tokenbill compare --json` prints: the scenario's traffic on its model and on those in `compareWith`. */
export function compare(input: ScenarioInput, curvesOfModel: (model: string) => readonly Curve[]) {
  return reportModels(comparedPlans(scenariosIn(input).scenario, curvesOfModel, dayAt(Date.now())));
}
