import { headlineOf } from '@/lib/wording/headline';
import { describeTotal } from '@/lib/wording/option';
import { periodOf } from '@/lib/wording/period';
import { useIsStale, useMoney, usePlan } from '../store';
import { Button } from '../ui/button';

/** The verdict is a screen away, so the row that changed it repeats it. */
function VerdictNow() {
  const plan = usePlan();
  const money = useMoney();
  const { option } = plan.verdict;
  if (useIsStale()) return null;
  return `The verdict now: ${headlineOf(plan)}${option ? `, ${describeTotal(option, money)} ${periodOf(option)}` : ''}.`;
}

interface Props {
  label: string;
  note: string;
  isApplied: boolean;
  isDisabled: boolean;
  onApply(): void;
}

export function ApplyRow({ label, note, isApplied, isDisabled, onApply }: Props) {
  return (
    <div className="flex flex-wrap items-center gap-2">
      <Button look="primary" disabled={isDisabled} onClick={onApply}>
        {label}
      </Button>
      <p aria-live="polite" className="min-w-48 flex-1 text-xs text-muted">
        {note} {isApplied && <VerdictNow />}
      </p>
    </div>
  );
}
