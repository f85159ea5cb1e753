import summary from '../../data/benchmarks-summary.json';
import { formatDate } from '../base/format';

/** When `data/benchmarks` last changed. Links carry it, and a test fails if the data changes without it. */
export const BENCHMARKS_DATE = summary.date;

/** What to tell someone who opens a link that was made on older data. */
export function newerDataNotice(linkDate: string): string | null {
  if (linkDate >= BENCHMARKS_DATE) return null;
  return (
    `The benchmark data (${formatDate(BENCHMARKS_DATE)}) is newer than this link, so the figures may differ from ` +
    'what its sender saw. The inputs and prices are the same.'
  );
}
