import type { Bill } from '../cost/bill';
import type { Context } from '../options/context';
import type { Scenario } from '../scenario/schema';

/** What follows a bill: a batch is paid for once. */
export const periodOf = (subject: Pick<Context, 'usage'> | { bill: Bill }): string =>
  ('bill' in subject ? subject.bill.isBatch : subject.usage.deadlineHours) ? 'in total' : 'per month';

export const totalTitleOf = ({ traffic }: Scenario): string => (traffic.batch ? 'Total' : 'Per month');
