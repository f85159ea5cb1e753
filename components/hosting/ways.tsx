import { describeWays } from '@/lib/wording/hosting';
import { periodOf } from '@/lib/wording/period';
import { usePlan } from '../store';
import { OldMark } from './old-mark';

/** Each way to pay, with its bill, what that means, and where its price comes from. */
export function Ways() {
  const plan = usePlan();
  return (
    <dl className="grid gap-x-6 gap-y-3 sm:grid-cols-3 print:grid-cols-3">
      {describeWays(plan).map(({ name, monthly, budget, finding, basis, date }) => (
        <div key={name} data-way={name} className="min-w-0 space-y-1 text-xs">
          <dt className="font-medium">{name}</dt>
          <dd className="text-muted">
            <span className={`text-xl tracking-tight ${basis && 'font-semibold text-ink'}`}>{monthly}</span>
            {basis && ` ${periodOf(plan)}`}
            {budget && <span className="block">{budget}</span>}
          </dd>
          <dd>{finding}</dd>
          <dd className="text-muted">
            {basis}
            <OldMark date={date} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
