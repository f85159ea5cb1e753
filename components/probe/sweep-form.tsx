import { formatList } from '@/lib/base/format';
import { modelIdOf, precisionOf } from '@/lib/import/names';
import { settingsOfScenario } from '@/lib/probe/from-scenario';
import { PROBE_LIMITS } from '@/lib/probe/limits';
import { budgetOf, DEFAULT_CONCURRENCY, LEVELS_RULE, parseLevels } from '@/lib/probe/schedule';
import { describeBudget } from '@/lib/probe/wording';
import { describeShape } from '@/lib/wording/option';
import { useInputs } from '../store';
import { NumberField } from '../ui/number-field';
import { ConductFields } from './conduct-fields';
import { completeDeployment, type DeploymentDraft, DeploymentFields } from './deployment-fields';
import { editDraft, useDraft } from './draft';
import { ServedModelField } from './endpoint-form';
import { ProbeForm } from './probe-form';
import { TextField } from './text-field';

function askForMissing({ model, precision, engine, gpu }: DeploymentDraft): string {
  const missing = [
    !model && 'the model to price',
    !precision && 'the precision',
    !engine && 'the engine',
    !gpu && 'the GPU',
  ];
  const list = formatList(missing.filter((name) => name !== false));
  return list && `Choose ${list} first. `;
}

export function SweepForm({ urlHint }: { urlHint: string }) {
  const scenario = useInputs();
  const { served, model, answers, sweep } = useDraft();
  const draft: DeploymentDraft = {
    model: modelIdOf(model),
    precision: precisionOf(model),
    engine: served?.engine ?? null,
    gpu: null,
    gpus: 1,
    ...answers,
  };
  const deployment = completeDeployment(draft);
  const { levels, requestsPerLevel } = sweep;
  const concurrency = parseLevels(levels);
  const hasBadLevels = levels.trim() !== '' && !concurrency;
  const load = { ...settingsOfScenario(scenario), engine: draft.engine, concurrency, requestsPerLevel };

  return (
    <ProbeForm
      urlHint={urlHint}
      startLabel="Start probe"
      note={`${askForMissing(draft)}Sends ${describeBudget(budgetOf(load))}, at ${describeShape(load)}.`}
      probe={deployment && !hasBadLevels ? { load, subjectOf: () => ({ kind: 'sweep', deployment }) } : null}
    >
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
        <ServedModelField />
        <DeploymentFields draft={draft} onChange={(changes) => editDraft('answers', changes)} />
      </div>
      <ConductFields title="Sweep settings">
        <TextField
          label="Concurrency levels"
          placeholder={DEFAULT_CONCURRENCY.join(', ')}
          value={levels}
          error={hasBadLevels ? LEVELS_RULE : null}
          onChange={(levels) => editDraft('sweep', { levels })}
        />
        <NumberField
          label="Requests per level"
          whenEmpty="4 per stream"
          value={requestsPerLevel}
          limit={PROBE_LIMITS.requestsPerLevel}
          onChange={(requestsPerLevel) => editDraft('sweep', { requestsPerLevel })}
        />
      </ConductFields>
    </ProbeForm>
  );
}
