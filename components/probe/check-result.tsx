import type { PlanFinding } from '@/lib/probe/check/plan';
import { describeOutcome, describePlanFinding, rateTable } from '@/lib/probe/check/wording';
import type { ProbeResult } from '@/lib/probe/result';
import { useMoney } from '../store';
import { DataTable } from '../ui/data-table';
import { ProbeNotes } from './probe-notes';

export function CheckResult({ result, finding }: { result: ProbeResult; finding: PlanFinding | null }) {
  const money = useMoney();
  return (
    <>
      <div aria-live="polite" className="space-y-1 leading-relaxed">
        <p>{describeOutcome(result)}</p>
        <p className="font-semibold">{finding && describePlanFinding(finding, money)}</p>
      </div>
      <div className="[&_td]:whitespace-nowrap">
        <DataTable label="Runs at random arrivals" {...rateTable(result)} />
      </div>
      <ProbeNotes result={result} />
    </>
  );
}
