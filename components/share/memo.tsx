import { useEffect, useState } from 'react';
import { createPortal, flushSync } from 'react-dom';
import { MemoSheet } from './memo-sheet';

function useIsPrinting(): boolean {
  const [isPrinting, setIsPrinting] = useState(() => matchMedia('print').matches);
  useEffect(() => {
    const listeners = new AbortController();
    const { signal } = listeners;
    // The browser lays the page out as soon as the listener returns.
    window.addEventListener('beforeprint', () => flushSync(() => setIsPrinting(true)), { signal });
    window.addEventListener('afterprint', () => setIsPrinting(false), { signal });
    matchMedia('print').addEventListener('change', ({ matches }) => matches && flushSync(() => setIsPrinting(true)), {
      signal,
    });
    return () => listeners.abort();
  }, []);
  return isPrinting;
}

/** Takes the page's place on paper. Not for the server to render. */
export function Memo() {
  return useIsPrinting() && createPortal(<MemoSheet />, document.body);
}
