import { useMemo, useState } from 'react';
import { inputFault } from '@/lib/base/input-error';
import type { ProbeResult } from '@/lib/probe/result';
import { curveOfResult, type Deployment } from '@/lib/probe/to-curve';
import { isRepeatOf, isSameMeasurement, withProbedCurve } from '@/lib/probe/to-scenario';
import { describeDeployment, levelTable } from '@/lib/probe/wording';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { useModelChoices } from '../inputs/choices';
import { ApplyRow } from '../own/apply-row';
import { usePlan, useUpdate } from '../store';
import { DataTable } from '../ui/data-table';
import { FieldScope } from '../ui/field-scope';
import { Fold } from '../ui/fold';
import { useFormScope } from '../ui/form-scope';
import { Notice } from '../ui/notice';
import { completeDeployment, type DeploymentDraft, DeploymentFields } from './deployment-fields';
import { ProbeCharts } from './probe-charts';
import { ProbeNotes } from './probe-notes';

function UseCurve({ curve }: { curve: OwnCurve }) {
  const plan = usePlan();
  const update = useUpdate();
  const [error, setError] = useState<string | null>(null);
  const isAdded = plan.scenario.curves.some((known) => JSON.stringify(known) === JSON.stringify(curve));
  const replaces = plan.scenario.curves.some((known) => isRepeatOf(curve, known) || isSameMeasurement(curve, known));
  const isModelKnown = useModelChoices().some(({ id }) => id === curve.model);

  function add() {
    try {
      update((scenario) => withProbedCurve(scenario, curve));
      setError(null);
    } catch (fault) {
      setError(inputFault(fault));
    }
  }

  return (
    <>
      {error && <Notice tone="error">{error}</Notice>}
      <ApplyRow
        label="Use this result"
        note={
          isAdded
            ? 'Added.'
            : describeDeployment(curve) + (replaces ? ' It replaces a curve that you added earlier.' : '')
        }
        isApplied={isAdded}
        isDisabled={isAdded || !isModelKnown}
        onApply={add}
      />
    </>
  );
}

interface Props {
  result: ProbeResult;
  deployment: Deployment;
  isRunning: boolean;
  onCorrect(deployment: Deployment): void;
}

export function SweepResult({ result, deployment, isRunning, onCorrect }: Props) {
  const { scope } = useFormScope();
  const curve = useMemo(() => curveOfResult(result, deployment), [result, deployment]);
  const correct = (changes: Partial<DeploymentDraft>) =>
    onCorrect(completeDeployment({ ...deployment, ...changes }) ?? deployment);
  return (
    <>
      {curve && <ProbeCharts curve={curve} />}
      <div className="[&_td]:whitespace-nowrap">
        <DataTable label="Probed levels" {...levelTable(result.runs)} />
      </div>
      <p className="text-xs text-muted">
        TPOT is the time per output token after the first. Goodput is the requests per second that met your target. In
        brackets, the requests timed.
      </p>
      <ProbeNotes result={result} />
      {curve && !isRunning && (
        <FieldScope value={scope}>
          <Fold title="Correct the set-up">
            <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
              <DeploymentFields draft={deployment} onChange={correct} />
            </div>
          </Fold>
          <UseCurve curve={curve} />
        </FieldScope>
      )}
    </>
  );
}
