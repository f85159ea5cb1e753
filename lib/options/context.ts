import { ENGINES, GPUS } from '../catalog/catalog';
import type { Precision } from '../catalog/precision';
import type { Curve, Engine, Gpu, Model } from '../catalog/schema';
import { type Usage, usageOf } from '../cost/bill';
import type { Target } from '../performance/operating-point';
import type { Server } from '../performance/server';
import { PLAIN } from '../performance/server';
import type { Workload } from '../performance/types';
import { modelOf } from '../scenario/model';
import type { Scenario } from '../scenario/schema';
import { type Sessions, sessionsOf, targetOf, workloadOf } from '../scenario/volume';
import { usableCurves } from './evidence';
import { precisionOf } from './precision';

/** A scenario with its ids looked up and its evidence gathered: what each step of a plan starts from. */
export interface Context {
  /** With the precision settled. */
  scenario: Scenario & { precision: Precision };
  model: Model;
  engines: Engine[];
  gpus: Gpu[];
  /** By GPU. A what-if sizes no larger replica, because none could win. */
  mostGpusPerReplica?: Record<string, number>;
  workload: Workload;
  /** The limits that apply, which for a batch are none. */
  target: Target;
  sessions: Sessions | null;
  usage: Usage;
  /** The model's default precision, where that fits nowhere and a lower one took its place. */
  unfitPrecision: Precision | null;
  published: readonly Curve[];
  /** The model's usable curves, at any precision. */
  curves: Curve[];
}

export function contextOf(scenario: Scenario, published: readonly Curve[]): Context {
  const curves = usableCurves(scenario, published);
  const isListed = (engine: Engine) => !engine.ownCurvesOnly || curves.some((curve) => curve.engine === engine.id);
  const model = modelOf(scenario);
  const precision = precisionOf(scenario, published);
  const sessions = sessionsOf(scenario);
  const isLowered = !scenario.precision && !scenario.pin.source && precision !== model.defaultPrecision;
  return {
    scenario: { ...scenario, precision },
    model,
    engines: ENGINES.filter((engine) => scenario.engines?.includes(engine.id) ?? isListed(engine)),
    gpus: GPUS.filter((gpu) => scenario.gpus?.includes(gpu.id) ?? true),
    workload: {
      ...workloadOf(scenario),
      sessionTokPerS: sessions?.tokPerSEach,
      draftAcceptance: scenario.speculation.acceptance ?? undefined,
    },
    target: targetOf(scenario),
    sessions,
    usage: usageOf(scenario),
    unfitPrecision: isLowered ? model.defaultPrecision : null,
    published,
    curves,
  };
}

/** One GPU, and no technique. */
export function plainServerOf(
  { model, scenario }: Pick<Context, 'model' | 'scenario'>,
  engine: Engine,
  gpu: Gpu,
): Server {
  const { precision, kvPrecision } = scenario;
  return { ...PLAIN, model, engine, gpu, gpusPerReplica: 1, precision, kvPrecision };
}

export const isBarred = (engine: Engine, { scenario }: Context): boolean =>
  scenario.operations.nonNvidia && engine.nvidiaOnly === true;
