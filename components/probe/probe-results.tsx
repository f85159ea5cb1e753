import { memo, useMemo, useState } from 'react';
import { inputFault } from '@/lib/base/input-error';
import type { ProbeResult } from '@/lib/probe/result';
import { curveOfResult, type Deployment } from '@/lib/probe/to-curve';
import { isRepeatOf, withProbedCurve } from '@/lib/probe/to-scenario';
import { describeDeployment, endingSentence, levelTable, warningSentences } from '@/lib/probe/wording';
import type { OwnCurve } from '@/lib/scenario/own-curve';
import { ApplyRow } from '../own/apply-row';
import { usePlan, useUpdate } from '../store';
import { DataTable } from '../ui/data-table';
import { Notice } from '../ui/notice';
import { ProbeCharts } from './probe-charts';

/** Why a probe ended, and what to doubt in it. */
export function ProbeNotes({ result }: { result: ProbeResult }) {
  const ending = endingSentence(result);
  const warnings = warningSentences(result);
  return (
    <>
      {ending && <Notice tone={result.ending?.reason === 'fault' ? 'error' : 'info'}>{ending}</Notice>}
      {warnings.length > 0 && <Notice tone="warning">{warnings.join('\n')}</Notice>}
    </>
  );
}

function UseCurve({ curve }: { curve: OwnCurve }) {
  const plan = usePlan();
  const update = useUpdate();
  const [error, setError] = useState<string | null>(null);
  const isAdded = plan.scenario.curves.some((known) => JSON.stringify(known) === JSON.stringify(curve));
  const isRepeat = plan.scenario.curves.some((known) => isRepeatOf(curve, known));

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
            : describeDeployment(curve) + (isRepeat ? ' It replaces your last probe of this set-up.' : '')
        }
        isApplied={isAdded}
        isDisabled={isAdded}
        onApply={add}
      />
    </>
  );
}

interface Props {
  result: ProbeResult;
  deployment: Deployment;
  isRunning: boolean;
}

/** Memoised, so that progress twice a second does not redraw the charts. */
export const ProbeResults = memo(function ProbeResults({ result, deployment, isRunning }: Props) {
  const curve = useMemo(() => curveOfResult(result, deployment), [result, deployment]);
  return (
    <>
      {curve && <ProbeCharts curve={curve} />}
      <div className="[&_td]:whitespace-nowrap">
        <DataTable label="Probed levels" {...levelTable(result.runs)} />
      </div>
      <p className="text-xs text-muted">
        TPOT is the time per output token after the first. Goodput is the requests a second that met your target. In
        brackets, the requests timed.
      </p>
      <ProbeNotes result={result} />
      {curve && !isRunning && <UseCurve curve={curve} />}
    </>
  );
});
