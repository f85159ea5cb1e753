import { expect, it } from 'vitest';
import { pictureTextOf } from '@/lib/link/embed/picture';
import { WIDGETS } from '@/lib/link/embed/widgets';
import { assumptionsOf } from '@/lib/wording/assumptions';
import { setupsAsCsv } from '@/lib/wording/csv';
import { compareBills } from '@/lib/wording/difference';
import { describePlan, titleOf } from '@/lib/wording/summary';
import { MEASURED, planOf } from '../../support/plans';

const batch = planOf(MEASURED, { traffic: { batch: { requests: 1e6, deadlineHours: 10 } } });

it('shares a batch as one total with its deadline, and never as a monthly bill', () => {
  expect(titleOf(batch)).toMatch(/ in total$/);
  expect(describePlan(batch)).toContain('a batch of 1M requests in 10 h');
  const pictures = WIDGETS.map((widget) => pictureTextOf(batch, widget));
  const shared = [
    describePlan(batch),
    pictures.map(({ headline, figures }) => [headline, figures]),
    assumptionsOf(batch),
  ];
  expect(JSON.stringify(shared) + setupsAsCsv(batch, '2027-01-02')).not.toMatch(/month/i);
});

it("gives no difference between a batch's total and a monthly bill", () => {
  expect(compareBills(planOf(MEASURED), batch)).toContainEqual([
    'Bill',
    '$8,184 per month',
    expect.stringMatching(/ in total$/),
    '',
  ]);
});
