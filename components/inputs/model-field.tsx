import { useState } from 'react';
import { formatNumber } from '@/lib/base/format';
import { withModel } from '@/lib/scenario/edit';
import { useScenarioPart, useUpdate } from '../store';
import { onDemand } from '../ui/on-demand';
import { SearchField } from '../ui/search-field';
import { useModelChoices } from './choices';

const OwnModelDialog = onDemand(() => import('./own-model-dialog').then((module) => module.OwnModelDialog));

const FROM_CONFIG = { id: 'from-config', name: 'Your own, from config.json…', isAlwaysShown: true };

export function ModelField({ modelsWithRuns }: { modelsWithRuns: readonly string[] }) {
  const model = useScenarioPart('model');
  const models = useModelChoices().map(({ id, name }) => ({
    id,
    name,
    tag: modelsWithRuns.includes(id) ? 'has runs' : undefined,
  }));
  const fineTune = useScenarioPart('fineTune');
  const checkpoint = useScenarioPart('checkpoint');
  const contextTokens = checkpoint?.maxContextTokens;
  // A row of its own, so that picking the catalogue's model is a change, and drops what the config said.
  const twin = checkpoint && models.find(({ id }) => id === model);
  const pasted = twin && { id: 'pasted', name: `${twin.name}, from your config` };
  const hints = [
    fineTune && `${fineTune.name} uses this model's figures. LoRA overhead is unmeasured.`,
    contextTokens && `Your config takes ${formatNumber(contextTokens)} tokens of context.`,
  ];
  const update = useUpdate();
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <SearchField
        label="Model"
        value={pasted?.id ?? model}
        choices={[...(pasted ? [pasted] : []), ...models, FROM_CONFIG]}
        onChange={(id) => (id === FROM_CONFIG.id ? setIsAsking(true) : update((scenario) => withModel(scenario, id)))}
        hint={hints.filter(Boolean).join(' ')}
      />
      {isAsking && <OwnModelDialog onClose={() => setIsAsking(false)} />}
    </>
  );
}
