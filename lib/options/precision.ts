import { twinsOf } from '../catalog/architecture';
import { ENGINES, GPUS } from '../catalog/catalog';
import { isObtainable } from '../catalog/checkpoints';
import { BYTES_PER_VALUE, PRECISIONS, type Precision } from '../catalog/precision';
import type { Curve, Engine, Gpu } from '../catalog/schema';
import { priceOf } from '../cost/gpu-price';
import { requestsThatFit } from '../performance/memory';
import { PLAIN } from '../performance/server';
import { serverObstacle } from '../performance/support';
import { modelOf } from '../scenario/model';
import type { Scenario } from '../scenario/schema';
import { usableCurves } from './evidence';
import { layoutsOf } from './layouts';

/** Widest first. */
const precisionsBelow = (precision: Precision): Precision[] =>
  PRECISIONS.filter((lower) => BYTES_PER_VALUE[lower] < BYTES_PER_VALUE[precision]);

const LARGEST_FIRST = GPUS.toSorted((a, b) => b.memoryGb - a.memoryGb);

function fitsSomewhere(precision: Precision, scenario: Scenario, runs: readonly Curve[]): boolean {
  const isOffered = (gpu: string) => scenario.gpus?.includes(gpu) ?? priceOf(gpu, scenario) !== null;
  const engines = ENGINES.filter(({ id }) => scenario.engines?.includes(id) ?? true);
  const { kvPrecision, fleet } = scenario;
  const plain = { ...PLAIN, model: modelOf(scenario), gpusPerReplica: 1, precision, kvPrecision };
  const fitsOn = (gpu: Gpu, engine: Engine) =>
    layoutsOf({ ...plain, gpu, engine }, fleet.existing?.gpu === gpu.id ? fleet.existing.count : 0).some(
      (server) => !engine.ownCurvesOnly && requestsThatFit(server, scenario.traffic) > 0 && !serverObstacle(server),
    );
  return (
    runs.some((run) => run.precision === precision && isOffered(run.gpu)) ||
    LARGEST_FIRST.some((gpu) => isOffered(gpu.id) && engines.some((engine) => fitsOn(gpu, engine)))
  );
}

/** The user's choice, else what a pinned source measured, else the highest that fits, from the model's default down. */
export function precisionOf(scenario: Scenario, published: readonly Curve[]): Precision {
  if (scenario.precision) return scenario.precision;
  const model = modelOf(scenario);
  const { defaultPrecision } = model;
  const twins = twinsOf(scenario.model);
  if (scenario.pin.source) {
    const pinned = published.filter((curve) => curve.source === scenario.pin.source && twins.includes(curve.model));
    const wasMeasured = (precision: Precision) => pinned.some((curve) => curve.precision === precision);
    return [defaultPrecision, ...PRECISIONS].find(wasMeasured) ?? defaultPrecision;
  }
  const runs = usableCurves(scenario, published);
  const fits = (precision: Precision) => fitsSomewhere(precision, scenario, runs);
  const lower = precisionsBelow(defaultPrecision);
  const obtainable = lower.filter((precision) => isObtainable(model, precision));
  return [defaultPrecision, ...obtainable, ...lower].find(fits) ?? defaultPrecision;
}
