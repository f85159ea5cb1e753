import { ENGINES, GPUS } from '@/lib/catalog/catalog';
import type { Deployment } from '@/lib/probe/to-curve';
import { LIMITS } from '@/lib/scenario/limits';
import { PRECISION_CHOICES, UNCHOSEN, useModelChoices } from '../inputs/choices';
import { NumberField } from '../ui/number-field';
import { SelectField } from '../ui/select-field';

type Unanswered = 'model' | 'precision' | 'engine' | 'gpu';

export type DeploymentDraft = Pick<Deployment, 'gpus'> & { [Fact in Unanswered]: Deployment[Fact] | null };

export const completeDeployment = ({ model, precision, engine, gpu, gpus }: DeploymentDraft): Deployment | null =>
  model && precision && engine && gpu ? { model, precision, engine, gpu, gpus } : null;

interface Props {
  draft: DeploymentDraft;
  onChange(changes: Partial<DeploymentDraft>): void;
}

export function DeploymentFields({ draft, onChange }: Props) {
  const models = useModelChoices();
  return (
    <>
      <SelectField
        label="Priced as"
        value={draft.model}
        choices={[UNCHOSEN, ...models]}
        onChange={(model) => onChange({ model })}
      />
      <SelectField
        label="Precision served"
        value={draft.precision}
        choices={[UNCHOSEN, ...PRECISION_CHOICES]}
        onChange={(precision) => onChange({ precision })}
      />
      <SelectField
        label="Engine probed"
        value={draft.engine}
        choices={[UNCHOSEN, ...ENGINES]}
        onChange={(engine) => onChange({ engine })}
      />
      <SelectField
        label="GPU probed"
        value={draft.gpu}
        choices={[UNCHOSEN, ...GPUS]}
        onChange={(gpu) => onChange({ gpu })}
      />
      <NumberField
        label="GPUs behind the URL"
        value={draft.gpus}
        limit={LIMITS.gpusPerReplica}
        onChange={(gpus) => onChange({ gpus })}
      />
    </>
  );
}
