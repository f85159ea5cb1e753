import { MODELS } from '@/lib/catalog/catalog';
import { CUSTOM_MODEL } from '@/lib/scenario/defaults';
import { withModel } from '@/lib/scenario/edit';
import { useScenario, useUpdate } from '../store';
import { SelectField } from '../ui/select-field';

export function ModelField() {
  const { model, customModel, fineTune } = useScenario();
  const update = useUpdate();
  return (
    <SelectField
      label="Model"
      value={model}
      choices={customModel ? [{ id: CUSTOM_MODEL, name: customModel.name }, ...MODELS] : MODELS}
      onChange={(id) => update((scenario) => withModel(scenario, id))}
      hint={fineTune && `Your fine-tune, ${fineTune.name}, uses this model's curves. LoRA overhead is unmeasured.`}
    />
  );
}
