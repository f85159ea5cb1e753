import { lazy, useDeferredValue } from 'react';
import { usePinned } from '../store';

const PinnedBills = lazy(() => import('./pinned-bills').then((module) => ({ default: module.PinnedBills })));

/** Nothing until a scenario is pinned. With no Suspense boundary, a link's comparison is in the first HTML, in place. */
export function Comparison() {
  // Deferred, so that the page stays live while the code loads.
  const pinned = useDeferredValue(usePinned());
  return pinned && <PinnedBills pinned={pinned} />;
}
