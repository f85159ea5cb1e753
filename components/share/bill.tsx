import type { Option } from '@/lib/options/pricing';
import { budgetNoteOf, describeCost, describeTotal } from '@/lib/wording/option';
import { describeBillRange, describeEvidence } from '@/lib/wording/option-detail';
import { periodOf } from '@/lib/wording/period';
import { describePayment } from '@/lib/wording/summary';
import { useMoney, usePlan } from '../store';

/** A bill and what it rests on, for a reader who does not have the page. */
export function Bill({ option }: { option: Option }) {
  const plan = usePlan();
  const money = useMoney();
  const range = describeBillRange(option, money);
  const figures = [
    [describeTotal(option, money), `${periodOf(plan)}, on ${describePayment(plan)}`, budgetNoteOf(option, money)],
    [describeCost(option, option.atYourTraffic.allOnOutput, money), 'per 1M output tokens at this traffic'],
    [describeCost(option, option.atFullLoad.allOnOutput, money), 'per 1M output tokens at full load'],
  ];
  return (
    <>
      <dl className="flex flex-wrap gap-x-6 gap-y-2">
        {figures.map(([value, label, note]) => (
          <div key={label} className="flex grow basis-28 flex-col-reverse justify-end">
            <dt className="text-xs text-muted">
              {label}
              {note && <span className="block font-medium text-ink">{note}</span>}
            </dt>
            <dd className="text-lg font-semibold tracking-tight whitespace-nowrap min-[30rem]:text-2xl">{value}</dd>
          </div>
        ))}
      </dl>
      <p className="text-xs leading-relaxed">
        {describeEvidence(option)}
        {range && ` 80% range: ${range}.`}
      </p>
    </>
  );
}
