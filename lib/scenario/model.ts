import { modelById } from '../catalog/catalog';
import type { Model } from '../catalog/schema';
import { CUSTOM_MODEL } from './defaults';
import type { Scenario } from './schema';

export function modelOf({ model, customModel }: Scenario): Model {
  return model === CUSTOM_MODEL && customModel ? customModel : modelById(model);
}
