import { MODELS } from '@/lib/catalog/catalog';
import { usableCurves } from '@/lib/options/evidence';
import { DEFAULT_SCENARIO } from '@/lib/scenario/defaults';
import { curvesOfModel } from './benchmarks';

const hasRuns = (model: string): boolean =>
  usableCurves({ ...DEFAULT_SCENARIO, model }, curvesOfModel(model)).length > 0;

let known: string[] | undefined;

/** The models whose bills can rest on a published run, their own or one of the same architecture. */
export function modelsWithRuns(): string[] {
  known ??= MODELS.map(({ id }) => id).filter(hasRuns);
  return known;
}
