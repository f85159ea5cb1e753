import { useMemo } from 'react';
import { curveToApply, findingNow, type PlanFinding } from '@/lib/probe/check/finding';
import { describeOtherPlan, describeOutcome, describePlanFinding, rateTable } from '@/lib/probe/check/wording';
import type { ProbeResult } from '@/lib/probe/result';
import { isInScenario } from '@/lib/probe/to-scenario';
import { useMoney, usePlan } from '../store';
import { DataTable } from '../ui/data-table';
import { ProbeNotes } from './probe-notes';
import { UseResult } from './use-result';

interface Props {
  result: ProbeResult;
  /** For the plan as it was when the check began. */
  finding: PlanFinding | null;
  isRunning: boolean;
}

export function CheckResult({ result, finding, isRunning }: Props) {
  const plan = usePlan();
  const money = useMoney();
  const now = useMemo(() => findingNow(result, finding, plan), [result, finding, plan]);
  const curve = curveToApply(result, finding);
  return (
    <>
      <div aria-live="polite" className="space-y-1 leading-relaxed">
        <p>{describeOutcome(result)}</p>
        {finding && !(curve && isInScenario(curve, plan.scenario)) && (
          <p className="font-semibold">{now ? describePlanFinding(now, money) : describeOtherPlan(finding)}</p>
        )}
      </div>
      {curve && !isRunning && <UseResult curve={curve} />}
      <div className="[&_td]:whitespace-nowrap">
        <DataTable label="Runs at random arrivals" {...rateTable(result)} />
      </div>
      <ProbeNotes result={result} />
    </>
  );
}
