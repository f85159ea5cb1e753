import type { Plan } from '../plan/plan';
import { newerDataNotice } from './benchmarks-date';
import type { OpenedLink } from './opening';

const METHOD_CHANGED =
  'The method has changed since this link was made, so the bill may differ from what its sender saw. The inputs and ' +
  'prices are the same.';

/** One load of one source, as measured, costs the same by either method. */
const isBillFixed = ({ scenario: { pin, traffic }, options }: Plan): boolean =>
  pin.source !== null &&
  pin.concurrency !== null &&
  traffic.concurrentUsers === undefined &&
  options.every(({ range }) => range === null);

/** Why the reader of a link may see other figures than its sender did. */
export function linkNotice(link: Pick<OpenedLink, 'benchmarksDate' | 'isFromOlderMethod'>, plan: Plan): string | null {
  return link.isFromOlderMethod && !isBillFixed(plan) ? METHOD_CHANGED : newerDataNotice(link.benchmarksDate);
}
