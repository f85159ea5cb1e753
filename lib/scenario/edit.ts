import { unique } from '../base/collections';
import { InputError } from '../base/input-error';
import { ENGINES } from '../catalog/catalog';
import { UNNAMED_FINE_TUNE } from './defaults';
import { CUSTOM_MODEL } from './fields';
import { MAX_OWN_CURVES } from './limits';
import type { OwnCurve } from './own-curve';
import type { Scenario } from './schema';
import { VOLUME_UNITS } from './volume-units';

type Section = 'pin' | 'allow' | 'target' | 'fleet' | 'prices' | 'ownership' | 'scaling' | 'operations';

export function withSection<Key extends Section>(
  scenario: Scenario,
  key: Key,
  changes: Partial<Scenario[Key]>,
): Scenario {
  return { ...scenario, [key]: { ...scenario[key], ...changes } };
}

/** A volume in one unit replaces the volume in any other, along with the use and the history that went with it. */
export function withTraffic(scenario: Scenario, changes: Partial<Scenario['traffic']>): Scenario {
  const kept = { ...scenario.traffic };
  if (VOLUME_UNITS.some((unit) => changes[unit] !== undefined)) {
    for (const name of [...VOLUME_UNITS, 'secondsBetweenTurns', 'historyShare'] as const) delete kept[name];
    kept.use = null;
  }
  return { ...scenario, traffic: { ...kept, ...changes } };
}

/** Drops what belonged to the last model. The user's curves stay, and apply again on a return to it. */
export function withModel(scenario: Scenario, model: string): Scenario {
  const prices = { ...scenario.prices, hostedProvider: null, hostedUsdPerMillion: null };
  // A named fine-tune is one model's weights. Serving some fine-tune is a fact about the team.
  const fineTune = scenario.fineTune?.name === UNNAMED_FINE_TUNE.name ? scenario.fineTune : null;
  // Choosing one of the compared models puts the last one in its place.
  const compareWith = scenario.compareWith.map((id) => (id === model ? scenario.model : id));
  return {
    ...scenario,
    model,
    compareWith: unique(compareWith).filter((id) => id !== CUSTOM_MODEL),
    prices,
    checkpoint: undefined,
    fineTune,
    precision: null,
    pin: { source: null, concurrency: null },
  };
}

/** Null removes the entry, which brings back the default. */
export function withEntry<Value>(
  record: Record<string, Value>,
  key: string,
  value: Value | null,
): Record<string, Value> {
  const { [key]: _replaced, ...others } = record;
  return value === null ? others : { ...others, [key]: value };
}

/**
 * Adds curves and lets them drive the bill: the scenario takes their model and precision, admits their engines and
 * GPUs, and drops any pin. Traffic stays as it is.
 */
export function withOwnCurves(scenario: Scenario, added: readonly OwnCurve[]): Scenario {
  const [first] = added;
  if (!first) return scenario;
  const known = new Set(scenario.curves.map((curve) => JSON.stringify(curve)));
  const curves = [...scenario.curves, ...added.filter((curve) => !known.has(JSON.stringify(curve)))];
  if (curves.length > MAX_OWN_CURVES) {
    throw new InputError(`A scenario holds at most ${MAX_OWN_CURVES} curves of your own. Remove some first.`);
  }
  const engines = unique([...(scenario.engines ?? []), ...added.map((curve) => curve.engine)]);
  return {
    ...(first.model === scenario.model ? scenario : withModel(scenario, first.model)),
    precision: first.precision,
    engines: scenario.engines && ENGINES.map(({ id }) => id).filter((id) => engines.includes(id)),
    gpus: scenario.gpus && unique([...scenario.gpus, ...added.map((curve) => curve.gpu)]),
    pin: { source: null, concurrency: null },
    curves,
  };
}
