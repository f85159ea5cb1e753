import { useState } from 'react';
import { modelIdOf, precisionOf } from '@/lib/import/names';
import { settingsOfScenario } from '@/lib/probe/from-scenario';
import { budgetOf, parseLevels } from '@/lib/probe/schedule';
import type { Deployment } from '@/lib/probe/to-curve';
import { describeBudget, describeProgress } from '@/lib/probe/wording';
import { describeShape } from '@/lib/wording/option';
import { useInputs } from '../store';
import { Button } from '../ui/button';
import { FieldScope } from '../ui/field-scope';
import { useFormScope } from '../ui/form-scope';
import { Notice } from '../ui/notice';
import { SelectField } from '../ui/select-field';
import { completeDeployment, type DeploymentDraft, DeploymentFields } from './deployment-fields';
import { type Connected, EndpointForm } from './endpoint-form';
import { ProbeNotes, ProbeResults } from './probe-results';
import { DEFAULT_SWEEP, hasBadLevels, type SweepDraft, SweepFields } from './sweep-fields';
import { TextField } from './text-field';
import { useProbe } from './use-probe';

/** What a result was measured on. */
interface Subject {
  connected: Connected;
  model: string;
  deployment: Deployment;
}

export function ProbeForm({ urlHint }: { urlHint: string }) {
  const scenario = useInputs();
  const { scope, isValid } = useFormScope();
  const probe = useProbe<Subject>();
  const [connected, setConnected] = useState<Connected | null>(null);
  const [model, setModel] = useState('');
  const [answers, setAnswers] = useState<Partial<DeploymentDraft>>({});
  const [sweep, setSweep] = useState(DEFAULT_SWEEP);

  const draft: DeploymentDraft = {
    model: modelIdOf(model) ?? scenario.model,
    precision: precisionOf(model) ?? scenario.precision,
    engine: connected?.engine ?? null,
    gpu: null,
    gpus: 1,
    ...answers,
  };
  const deployment = completeDeployment(draft);
  const settingsOf = ({ levels, ...rest }: SweepDraft) => ({
    ...settingsOfScenario(scenario),
    ...rest,
    model,
    engine: draft.engine,
    concurrency: parseLevels(levels),
  });
  const isRunning = probe.progress !== null;
  const canStart = connected && deployment && model.trim() && isValid && !hasBadLevels(sweep) && !isRunning;

  function connect(next: Connected | null) {
    setConnected(next);
    setModel(next?.models[0] ?? '');
    // The hardware stays, for a second engine on it.
    setAnswers(({ engine: _lastEngine, ...kept }) => kept);
  }

  function answer(changes: Partial<DeploymentDraft>) {
    setAnswers({ ...answers, ...changes });
    // A wrong GPU can be put right without probing again, but only for the endpoint that was probed.
    const subject = probe.latest?.label;
    const corrected = completeDeployment({ ...draft, ...changes });
    if (corrected && subject?.connected === connected && subject.model === model) {
      probe.relabel({ ...subject, deployment: corrected });
    }
  }

  function start(chosen: SweepDraft) {
    setSweep(chosen);
    if (canStart) probe.start(connected.endpoint, settingsOf(chosen), { connected, model, deployment });
  }

  const last = probe.failed ?? probe.latest?.result;
  const offersRerun = sweep.ignoreEos && last?.warnings.some(({ code }) => code === 'try-without-ignore-eos');
  const settings = settingsOf(sweep);

  return (
    <FieldScope value={scope}>
      <fieldset disabled={isRunning} className="min-w-0 space-y-3">
        <EndpointForm hint={urlHint} onConnect={connect} />
        {connected && (
          <>
            <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
              {connected.models.length > 0 ? (
                <SelectField
                  label="Model served"
                  value={model}
                  choices={connected.models.map((id) => ({ id, name: id }))}
                  onChange={(id) => setModel(id)}
                />
              ) : (
                <TextField label="Model served" value={model} onChange={setModel} />
              )}
              <DeploymentFields draft={draft} onChange={answer} />
            </div>
            <SweepFields draft={sweep} onChange={setSweep} />
          </>
        )}
      </fieldset>
      {connected && (
        <div className="flex flex-wrap items-center gap-2">
          {/* One button, so that the keyboard's focus stays on it. */}
          <Button
            look={isRunning ? 'plain' : 'primary'}
            className="w-24"
            disabled={!isRunning && !canStart}
            onClick={isRunning ? probe.stop : () => start(sweep)}
          >
            {isRunning ? 'Stop' : 'Start probe'}
          </Button>
          <p className="min-w-48 flex-1 text-xs text-muted tabular-nums">
            {probe.progress
              ? `${describeProgress(probe.progress)}.`
              : `${deployment ? '' : `Choose the ${draft.engine ? 'GPU' : 'engine and the GPU'} first. `}Sends ${describeBudget(budgetOf(settings))}, at ${describeShape(settings)}. It will slow anyone else who uses the endpoint.`}
          </p>
        </div>
      )}
      <p role="status" className="sr-only">
        {probe.progress?.level && `Probing concurrency ${probe.progress.level.concurrency}`}
      </p>
      {probe.error && <Notice tone="error">{probe.error}</Notice>}
      {probe.failed && <ProbeNotes result={probe.failed} />}
      {offersRerun && canStart && (
        <Button onClick={() => start({ ...sweep, ignoreEos: false })}>Probe again without ignore_eos</Button>
      )}
      {probe.latest && (
        <ProbeResults result={probe.latest.result} deployment={probe.latest.label.deployment} isRunning={isRunning} />
      )}
    </FieldScope>
  );
}
