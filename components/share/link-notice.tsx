import { linkNotice } from '@/lib/link/notices';
import { usePlan, useScenarioState } from '../store';
import { Notice } from '../ui/notice';

export function LinkNotice() {
  const plan = usePlan();
  const notice = useScenarioState((state) => !state.isEdited && linkNotice(state, plan));
  return notice && <Notice tone="warning">{notice}</Notice>;
}
