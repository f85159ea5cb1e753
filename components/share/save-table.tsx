import { SaveButton } from './save-button';

/** Takes the very text that the table shows. */
export function SaveTable({ header, rows }: { header: string[]; rows: string[][] }) {
  if (rows.length === 0) return null;
  async function make() {
    const { toCsv } = await import('@/lib/wording/csv');
    return new Blob([toCsv(header, rows)], { type: 'text/csv' });
  }
  return (
    <SaveButton fileName="tokenbill-set-ups.csv" make={make}>
      Save CSV
    </SaveButton>
  );
}
