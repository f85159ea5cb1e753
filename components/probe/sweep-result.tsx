import { useMemo } from 'react';
import type { ProbeResult } from '@/lib/probe/result';
import { curveOfResult, type Deployment } from '@/lib/probe/to-curve';
import { levelTable } from '@/lib/probe/wording';
import { DataTable } from '../ui/data-table';
import { FieldScope } from '../ui/field-scope';
import { Fold } from '../ui/fold';
import { useFormScope } from '../ui/form-scope';
import { completeDeployment, type DeploymentDraft, DeploymentFields } from './deployment-fields';
import { ProbeCharts } from './probe-charts';
import { ProbeNotes } from './probe-notes';
import { UseResult } from './use-result';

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
          <UseResult curve={curve} />
        </FieldScope>
      )}
    </>
  );
}
