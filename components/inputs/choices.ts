import { MODELS } from '@/lib/catalog/catalog';
import { PRECISIONS, type Precision, precisionName } from '@/lib/catalog/precision';
import { CUSTOM_MODEL } from '@/lib/scenario/fields';
import { useScenarioPart } from '../store';
import type { Choice } from '../ui/select-field';

/** What was measured starts unanswered: a guess would be priced as a measurement. */
export const UNCHOSEN: Choice<null> = { id: null, name: 'Choose…' };

const precisionChoice = <Id extends Precision>(id: Id): Choice<Id> => ({ id, name: precisionName(id) });

export const PRECISION_CHOICES = PRECISIONS.map(precisionChoice);

/** The catalogue, after the user's own model if there is one. */
export function useModelChoices(): readonly Choice<string>[] {
  const customModel = useScenarioPart('customModel');
  return customModel ? [{ id: CUSTOM_MODEL, name: customModel.name }, ...MODELS] : MODELS;
}
