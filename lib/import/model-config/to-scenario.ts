import { architectureKey } from '../../catalog/architecture';
import { withModel } from '../../scenario/edit';
import { CUSTOM_MODEL } from '../../scenario/fields';
import type { Scenario } from '../../scenario/schema';
import type { ModelConfigReading } from './read-config';

/** Runs of the user's that were made on another custom model, and so cannot stay when this one replaces it. */
export function curvesDisplacedBy(
  { model, sameArchitectureAs }: ModelConfigReading,
  scenario: Scenario,
): Scenario['curves'] {
  const isSame = scenario.customModel !== null && architectureKey(scenario.customModel) === architectureKey(model);
  return sameArchitectureAs || isSame ? [] : scenario.curves.filter((curve) => curve.model === CUSTOM_MODEL);
}

/** A known architecture takes its curves, with its own precision, size and context. Any other model is estimated from its shape. */
export function withOwnModel(scenario: Scenario, reading: ModelConfigReading): Scenario {
  const { model, sameArchitectureAs, checkpoint, isFineTune } = reading;
  if (sameArchitectureAs) {
    const asTwin = withModel(scenario, sameArchitectureAs);
    const fineTune = isFineTune ? { name: model.name } : asTwin.fineTune;
    return { ...asTwin, checkpoint, fineTune, precision: model.defaultPrecision };
  }
  const displaced = curvesDisplacedBy(reading, scenario);
  const curves = scenario.curves.filter((curve) => !displaced.includes(curve));
  return { ...withModel(scenario, CUSTOM_MODEL), customModel: model, curves };
}
