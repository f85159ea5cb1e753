import { ENGINES, GPUS } from '../catalog/catalog';
import type { Precision } from '../catalog/precision';
import type { Curve, Engine, Gpu, Model } from '../catalog/schema';
import { type Usage, usageOf } from '../cost/bill';
import { ttftAt } from '../performance/load-points';
import type { Setup, Workload } from '../performance/types';
import { modelOf } from '../scenario/model';
import type { Scenario } from '../scenario/schema';
import { isOwn, precisionOf, usableCurves } from './evidence';

/** A scenario with its ids looked up and its evidence gathered: what each step of a plan starts from. */
export interface Context {
  /** With the precision settled. */
  scenario: Scenario & { precision: Precision };
  model: Model;
  engines: Engine[];
  gpus: Gpu[];
  workload: Workload;
  usage: Usage;
  /** The model's usable curves, at any precision. */
  curves: Curve[];
}

export function workloadOf({ traffic: { inputTokens, outputTokens, sharedPrefixShare } }: Scenario): Workload {
  return { inputTokens, outputTokens, sharedPrefixShare };
}

export function contextOf(scenario: Scenario, published: readonly Curve[]): Context {
  const curves = usableCurves(scenario, published);
  const isListed = (engine: Engine) => !engine.ownCurvesOnly || curves.some((curve) => curve.engine === engine.id);
  return {
    scenario: { ...scenario, precision: precisionOf(scenario, published) },
    model: modelOf(scenario),
    engines: ENGINES.filter((engine) => scenario.engines?.includes(engine.id) ?? isListed(engine)),
    gpus: GPUS.filter((gpu) => scenario.gpus?.includes(gpu.id) ?? true),
    workload: workloadOf(scenario),
    usage: usageOf(scenario),
    curves,
  };
}

export function setupOf({ model, scenario }: Context, engine: Engine, gpu: Gpu, gpusPerReplica: number): Setup {
  return {
    model,
    engine,
    gpu,
    gpusPerReplica,
    layout: 'tensor-parallel',
    precision: scenario.precision,
    kvPrecision: scenario.kvPrecision,
  };
}

export const isBarred = (engine: Engine, { scenario }: Context): boolean =>
  scenario.operations.nonNvidia && engine.nvidiaOnly === true;

/** Whether a curve reports the TTFT statistic that the limit is set on. The user's own may omit a typical one. */
export function canJudgeTtft(curve: Curve, { scenario: { target } }: Context): boolean {
  if (target.ttftMs === null || (isOwn(curve) && target.ttftPercentile === 'typical')) return true;
  return curve.points.some((point) => ttftAt(point.ttftMs, target.ttftPercentile) !== null);
}
