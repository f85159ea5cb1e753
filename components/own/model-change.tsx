import { MODELS } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import { modelOf } from '@/lib/scenario/model';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { useInputs } from '../store';
import { Notice } from '../ui/notice';

/** The scenario takes the model and precision of the first curve that is added, so this is said beforehand. */
export function ModelChange({ curve }: { curve: Pick<OwnCurve, 'model' | 'precision'> }) {
  const scenario = useInputs();
  if (curve.model === scenario.model && curve.precision === scenario.precision) return null;
  const name = MODELS.find(({ id }) => id === curve.model)?.name ?? scenario.customModel?.name;
  return (
    <Notice tone="warning">
      Using this changes your scenario from {modelOf(scenario).name}, {precisionName(scenario.precision)} to {name},{' '}
      {precisionName(curve.precision)}.
    </Notice>
  );
}
