import { newerDataNotice } from '@/lib/link/benchmarks-date';
import { useScenarioState } from '../store';
import { Notice } from '../ui/notice';

export function NewerDataNotice() {
  const notice = newerDataNotice(useScenarioState((state) => state.benchmarksDate));
  return notice && <Notice tone="warning">{notice}</Notice>;
}
