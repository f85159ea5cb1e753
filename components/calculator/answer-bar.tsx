import { describeFleet, describeTotal } from '@/lib/wording/option';
import { periodOf } from '@/lib/wording/period';
import { useMoney, usePlan } from '../store';
import { EngineName } from '../ui/engine-name';

/** On a phone the verdict scrolls away while the inputs are in use, so its gist stays at the bottom. */
export function AnswerBar() {
  const { option } = usePlan().verdict;
  const money = useMoney();
  return (
    <p
      aria-hidden
      className="fixed inset-x-0 bottom-0 z-10 flex justify-between gap-3 border-t border-line bg-surface px-4 py-2.5 text-xs lg:hidden print:hidden"
    >
      {option ? (
        <>
          <span className="truncate">
            <EngineName engine={option.server.engine} /> on {describeFleet(option)}
          </span>
          <strong className="shrink-0 font-semibold">
            {describeTotal(option, money)} {periodOf(option)}
          </strong>
        </>
      ) : (
        'No bill for this scenario'
      )}
    </p>
  );
}
