import { useCallback, useEffect, useState } from 'react';
import { settingsIn } from '@/lib/link/address';
import { setEntry } from '../share/address-history';
import { ANCHORS, type Anchor, isAnchor, TABS, type TabId, tabNamed } from './tab-list';

/** A tab's code loads on demand, so a jump waits this long for its section. */
const PATIENCE_MS = 5000;

function focusOn(id: string, deadline = performance.now() + PATIENCE_MS): void {
  const target = document.getElementById(id);
  if (target?.offsetParent) {
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  } else if (performance.now() < deadline) {
    requestAnimationFrame(() => focusOn(id, deadline));
  }
}

/** In the query, because a long scenario lives in the fragment. */
function writeToAddress(tab: TabId): void {
  const address = new URL(window.location.href);
  if (tab === TABS[0].id) address.searchParams.delete('tab');
  else address.searchParams.set('tab', tab);
  if (isAnchor(address.hash.slice(1))) address.hash = '';
  setEntry('replaceState', address.href);
}

/** The open tab, kept in step with the address. */
export function useTab(initial: TabId) {
  const [tab, setTab] = useState(initial);
  const open = useCallback((next: TabId) => {
    setTab(next);
    writeToAddress(next);
  }, []);
  const jumpTo = useCallback(
    (anchor: Anchor) => {
      open(ANCHORS[anchor]);
      focusOn(anchor);
    },
    [open],
  );
  useEffect(() => {
    function followAddress() {
      const fragment = window.location.hash.slice(1);
      if (isAnchor(fragment)) jumpTo(fragment);
      else setTab(tabNamed(settingsIn(window.location.search).get('tab')));
    }
    followAddress();
    window.addEventListener('popstate', followAddress);
    return () => window.removeEventListener('popstate', followAddress);
  }, [jumpTo]);
  return { tab, open, jumpTo };
}
