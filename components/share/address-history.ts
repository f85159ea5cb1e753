import { extrasIn, queryFor, tokenIn } from '@/lib/link/address';

/** Safari throws if a page writes its address more than 100 times in 30 seconds. */
const PAUSE_MS = 300;

/**
 * An entry with no state, written past Next's wrappers, is one that its router leaves alone. Otherwise Back would
 * fetch the page again, and the late answer could overwrite the next entry's address.
 */
export function setEntry(method: 'pushState' | 'replaceState', address: string): void {
  History.prototype[method].call(window.history, null, '', address);
}

export const tokenAtLoad = (): string | null =>
  tokenIn(performance.getEntriesByType('navigation')[0]?.name ?? window.location.href);

/**
 * Writes links to the address bar, one history entry a gesture: a drag of a slider, or a visit to a field.
 * A gesture's first change is written at once, and the rest when it pauses.
 */
export function createAddressHistory() {
  let startsEntry = true;
  /** The token of the scenario on the screen. Null while an edit is unwritten. */
  let onScreen = tokenAtLoad();
  let control: EventTarget | null = null;
  let pending: { makeToken(): string; timer: number } | null = null;

  function cancel() {
    window.clearTimeout(pending?.timer);
    pending = null;
  }

  function flush() {
    const token = pending?.makeToken();
    cancel();
    if (!token) return;
    onScreen = token;
    const shown = tokenIn(window.location.href);
    if (token === shown) return;
    const link = `/${queryFor(token, extrasIn(window.location.search))}`;
    // An address without a link is filled in where it stands, so that Back still leaves the page.
    setEntry(startsEntry && shown !== null ? 'pushState' : 'replaceState', link);
    if (shown !== null) startsEntry = false;
  }

  return {
    write(makeToken: () => string) {
      cancel();
      onScreen = null;
      pending = { makeToken, timer: window.setTimeout(flush, startsEntry ? 0 : PAUSE_MS) };
    },
    beginGesture({ type, target }: Event) {
      // A press also focuses its control, which by then may have changed.
      if (type === 'focusin' && target === control) return;
      control = target;
      flush();
      startsEntry = true;
    },
    /** Back or Forward moved to an entry, which must stay as it is. True if it holds another scenario. */
    noteTravel(): boolean {
      startsEntry = true;
      const token = tokenIn(window.location.href);
      if (token === onScreen) return false;
      cancel();
      onScreen = token;
      return true;
    },
  };
}
