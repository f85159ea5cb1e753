import dynamic from 'next/dynamic';
import { usePinned } from '../store';

const PinnedBills = dynamic(() => import('./pinned-bills').then((module) => module.PinnedBills), {
  loading: () => null,
});

/** Nothing until a scenario is pinned. */
export function Comparison() {
  const pinned = usePinned();
  return pinned && <PinnedBills pinned={pinned} />;
}
