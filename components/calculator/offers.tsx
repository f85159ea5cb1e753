import type { Finding } from '@/lib/analysis/findings';
import { savingsOf, withChange } from '@/lib/analysis/savings';
import { withSection } from '@/lib/scenario/edit';
import { describeFinding } from '@/lib/wording/findings';
import { describeTotal } from '@/lib/wording/option';
import { changeName, describeSaving } from '@/lib/wording/what-ifs';
import { useMoney, usePlan, useUpdate } from '../store';
import { Button } from '../ui/button';

/** The user's choices that would lower the bill, each one click away. */
export function Savings() {
  const plan = usePlan();
  const savings = savingsOf(plan);
  const money = useMoney();
  const update = useUpdate();
  if (savings.length === 0) return null;
  return (
    <p className="lags flex flex-wrap items-baseline text-xs print:hidden">
      <span className="text-muted">{plan.verdict.option ? 'Cheaper with' : 'It works with'}</span>
      {savings.map((saving) => (
        <Button
          key={changeName(saving.change)}
          look="quiet"
          title={describeSaving(saving, money)}
          onClick={() => update((scenario) => withChange(scenario, saving.change))}
        >
          {changeName(saving.change)}: {describeTotal(saving.option, money)}
        </Button>
      ))}
    </p>
  );
}

export function FindingText({ finding }: { finding: Finding }) {
  const update = useUpdate();
  const allow = (gpu: string) =>
    update((scenario) => withSection(scenario, 'allow', { gpus: [...scenario.allow.gpus, gpu] }));
  return (
    <>
      {describeFinding(finding, usePlan())}
      {finding.kind === 'cheaper-cannot-win' && (
        <Button look="quiet" className="-my-1" onClick={() => allow(finding.option.server.gpu.id)}>
          Allow {finding.option.server.gpu.name}
        </Button>
      )}
    </>
  );
}
