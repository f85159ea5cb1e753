import { usePlan } from '../store';
import { SaveButton } from './save-button';
import { today } from './today';

/** Saves every set-up, however few of them the table shows. */
export function SaveTable() {
  const plan = usePlan();
  if (plan.options.length + plan.unpriced.length === 0) return null;
  async function make() {
    const { setupsAsCsv } = await import('@/lib/wording/csv');
    return new Blob([setupsAsCsv(plan, today())], { type: 'text/csv' });
  }
  return (
    <SaveButton fileName="tokenbill-set-ups.csv" make={make}>
      Save CSV
    </SaveButton>
  );
}
