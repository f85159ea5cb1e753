import { createContext, useCallback, useEffect, useMemo, useState } from 'react';
import { setEntry } from '../share/address-history';
import { type TabId, tabNamed, tabWith } from './tab-list';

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
  if (tab === tabNamed(null)) address.searchParams.delete('tab');
  else address.searchParams.set('tab', tab);
  if (tabWith(address.hash.slice(1))) address.hash = '';
  setEntry('replaceState', address.href);
}

export const OpenTab = createContext({ tab: tabNamed(null), open(_tab: TabId) {} });

/** The open tab, kept in step with the address. */
export function useTab(initial: TabId) {
  const [tab, setTab] = useState(initial);
  const open = useCallback((next: TabId) => {
    setTab(next);
    writeToAddress(next);
  }, []);
  const jumpTo = useCallback(
    (anchor: string) => {
      const home = tabWith(anchor);
      if (home) open(home);
      focusOn(anchor);
    },
    [open],
  );
  useEffect(() => {
    function followAddress() {
      const { hash, searchParams } = new URL(window.location.href);
      if (tabWith(hash.slice(1))) jumpTo(hash.slice(1));
      else setTab(tabNamed(searchParams.get('tab')));
    }
    followAddress();
    window.addEventListener('popstate', followAddress);
    return () => window.removeEventListener('popstate', followAddress);
  }, [jumpTo]);
  return { openTab: useMemo(() => ({ tab, open }), [tab, open]), jumpTo };
}
