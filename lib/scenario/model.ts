import { modelById } from '../catalog/catalog';
import type { Checkpoint, Model } from '../catalog/schema';
import { CUSTOM_MODEL } from './fields';
import type { Scenario } from './schema';

/** The same object each time, because estimates are cached by model. */
const modelsByCheckpoint = new WeakMap<Checkpoint, Model>();

export function modelOf({ model, customModel, checkpoint }: Scenario): Model {
  if (model === CUSTOM_MODEL && customModel) return customModel;
  if (!checkpoint) return modelById(model);
  const known = modelsByCheckpoint.get(checkpoint);
  if (known?.id === model) return known;
  const { draft, ...rest } = { ...modelById(model), ...checkpoint };
  const changed = { ...rest, draft: draft ?? undefined };
  modelsByCheckpoint.set(checkpoint, changed);
  return changed;
}
