import dynamic from 'next/dynamic';
import { useState } from 'react';
import { formatNumber } from '@/lib/base/format';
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
  const contextTokens = useScenarioPart('checkpoint')?.maxContextTokens;
  const hints = [
    fineTune && `${fineTune.name} uses this model's figures. LoRA overhead is unmeasured.`,
    contextTokens && `Your config takes ${formatNumber(contextTokens)} tokens of context.`,
  ];
  const update = useUpdate();
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <SelectField
        label="Model"
        value={model}
        choices={[...models, FROM_CONFIG]}
        onChange={(id) => (id === FROM_CONFIG.id ? setIsAsking(true) : update((scenario) => withModel(scenario, id)))}
        hint={hints.filter(Boolean).join(' ') || undefined}
      />
      {isAsking && <OwnModelDialog onClose={() => setIsAsking(false)} />}
    </>
  );
}
