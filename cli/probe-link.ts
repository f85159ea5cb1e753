import { formatList } from '@/lib/format';
import { modelIdOf, precisionOf } from '@/lib/import/names';
import type { ProbeResult } from '@/lib/probe/result';
import type { ProbeSettings } from '@/lib/probe/settings';
import { curveOfResult, type Deployment } from '@/lib/probe/to-curve';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import type { Scenario } from '@/lib/scenario/schema';
import type { ProbeOptions } from './probe-options';

/** What was probed, or else the flags that would say. Hardware is never guessed. */
export function deploymentOf(
  options: ProbeOptions,
  served: Pick<ProbeSettings, 'model' | 'engine'>,
): { deployment: Deployment | null; missing: string } {
  const { gpu, gpus, scenario } = options;
  const { engine } = served;
  const model = options.pricedAs ?? modelIdOf(served.model) ?? scenario?.model;
  const precision = options.precision ?? precisionOf(served.model) ?? scenario?.precision;
  const flags = { '--gpu': gpu, '--gpus': gpus, '--engine': engine, '--precision': precision, '--priced-as': model };
  return {
    deployment: gpu && gpus && engine && precision && model ? { model, precision, engine, gpu, gpus } : null,
    missing: formatList(Object.entries(flags).flatMap(([flag, value]) => (value ? [] : [flag]))),
  };
}

export function priceResult(
  result: ProbeResult,
  deployment: Deployment | null,
  _scenario: Scenario | undefined,
): { curve: OwnCurve | null } {
  return { curve: deployment && curveOfResult(result, deployment) };
}
