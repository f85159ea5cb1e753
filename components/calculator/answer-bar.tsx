import { describeFleet, describeToBudget, describeTotal } from '@/lib/wording/option';
import { periodOf } from '@/lib/wording/period';
import { LiveInSight } from '../pace';
import { useMoney, usePlan } from '../store';
import { EngineName } from '../ui/engine-name';

function Gist() {
  const { option } = usePlan().verdict;
  const money = useMoney();
  if (!option) return 'No bill for this scenario';
  return (
    <>
      <span className="line-clamp-2">
        <EngineName engine={option.server.engine} /> on {describeFleet(option)}
      </span>
      <span className="shrink-0 text-right">
        <strong className="block font-semibold">
          {describeTotal(option, money)} {periodOf(option)}
        </strong>
        {option.billRange?.high && <span className="text-muted">{describeToBudget(option, money)} to budget</span>}
      </span>
    </>
  );
}

/** On a phone the verdict scrolls away while the inputs are in use, so its gist stays at the bottom. */
export function AnswerBar() {
  return (
    <LiveInSight
      aria-hidden
      className="fixed inset-x-0 bottom-0 z-10 flex h-11 items-center justify-between gap-3 border-t border-line bg-surface px-4 text-xs lg:hidden print:hidden"
    >
      <Gist />
    </LiveInSight>
  );
}
