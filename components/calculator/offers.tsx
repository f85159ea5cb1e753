import { findingsOf } from '@/lib/analysis/findings';
import { savingsOf, withChange } from '@/lib/analysis/savings';
import { withSection } from '@/lib/scenario/edit';
import { describeFinding } from '@/lib/wording/findings';
import { describeTotal } from '@/lib/wording/option';
import { changeName, describeSaving } from '@/lib/wording/what-ifs';
import { useMoney, usePlan, useUpdate } from '../store';
import { Button } from '../ui/button';

/** The user's choices that would lower the bill, each one click away. */
export function Savings() {
  const savings = savingsOf(usePlan());
  const money = useMoney();
  const update = useUpdate();
  return savings.map((saving) => (
    <Button
      key={changeName(saving.change)}
      look="quiet"
      title={describeSaving(saving, money)}
      onClick={() => update((scenario) => withChange(scenario, saving.change))}
    >
      {changeName(saving.change)}: {describeTotal(saving.option, money)}
    </Button>
  ));
}

export function Findings() {
  const plan = usePlan();
  const update = useUpdate();
  const allow = (gpu: string) =>
    update((scenario) => withSection(scenario, 'allow', { gpus: [...scenario.allow.gpus, gpu] }));
  return findingsOf(plan).map((finding) => (
    <p key={describeFinding(finding, plan)}>
      {describeFinding(finding, plan)}
      {finding.kind === 'cheaper-cannot-win' && (
        <Button look="quiet" className="-my-1 print:hidden" onClick={() => allow(finding.option.setup.gpu.id)}>
          Allow {finding.option.setup.gpu.name}
        </Button>
      )}
    </p>
  ));
}
