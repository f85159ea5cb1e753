import dynamic from 'next/dynamic';
import { useState } from 'react';
import { withModel } from '@/lib/scenario/edit';
import { useScenarioPart, useUpdate } from '../store';
import { SelectField } from '../ui/select-field';
import { useModelChoices } from './choices';

const OwnModelDialog = dynamic(() => import('./own-model-dialog').then((module) => module.OwnModelDialog), {
  ssr: false,
});

/** Last in the list, so that the arrow keys never have to pass through a dialog. */
const FROM_CONFIG = { id: 'from-config', name: 'Your own, from config.json…' };

export function ModelField() {
  const model = useScenarioPart('model');
  const models = useModelChoices();
  const fineTune = useScenarioPart('fineTune');
  const update = useUpdate();
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <SelectField
        label="Model"
        value={model}
        choices={[...models, FROM_CONFIG]}
        onChange={(id) => (id === FROM_CONFIG.id ? setIsAsking(true) : update((scenario) => withModel(scenario, id)))}
        hint={fineTune && `${fineTune.name} uses this model's figures. LoRA overhead is unmeasured.`}
      />
      {isAsking && <OwnModelDialog onClose={() => setIsAsking(false)} />}
    </>
  );
}
