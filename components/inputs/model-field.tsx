import { useState } from 'react';
import { formatNumber } from '@/lib/base/format';
import { MODELS } from '@/lib/catalog/catalog';
import { precisionName } from '@/lib/catalog/precision';
import { precisionOnPicking, withModel } from '@/lib/scenario/edit';
import { useScenarioPart, useUpdate } from '../store';
import { Button } from '../ui/button';
import { onDemand } from '../ui/on-demand';
import { SearchField } from '../ui/search-field';
import { useModelChoices } from './choices';

const OwnModelDialog = onDemand(() => import('./own-model-dialog').then((module) => module.OwnModelDialog));

const FROM_CONFIG = { id: 'from-config', name: 'Your own, from config.json…', isAlwaysShown: true };

/** Picking a very large model also picks its FP8 checkpoint, which halves the bill and so must not go unseen. */
function CheckpointNote() {
  const id = useScenarioPart('model');
  const precision = useScenarioPart('precision');
  const update = useUpdate();
  const model = MODELS.find((each) => each.id === id);
  if (!model || !precision || precision !== precisionOnPicking(id)) return null;
  return (
    <>
      Using its maker's {precisionName(precision)} checkpoint.
      <Button look="quiet" onClick={() => update((scenario) => ({ ...scenario, precision: model.defaultPrecision }))}>
        Use {precisionName(model.defaultPrecision)}
      </Button>
    </>
  );
}

export function ModelField({ modelsWithRuns }: { modelsWithRuns: readonly string[] }) {
  const model = useScenarioPart('model');
  const models = useModelChoices().map(({ id, name }) => ({
    id,
    name,
    tag: modelsWithRuns.includes(id) ? 'has runs' : undefined,
  }));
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
      <SearchField
        label="Model"
        value={model}
        choices={[...models, FROM_CONFIG]}
        onChange={(id) => (id === FROM_CONFIG.id ? setIsAsking(true) : update((scenario) => withModel(scenario, id)))}
        hint={
          <>
            {hints.map((hint) => hint && `${hint} `)}
            <CheckpointNote />
          </>
        }
      />
      {isAsking && <OwnModelDialog onClose={() => setIsAsking(false)} />}
    </>
  );
}
