/**
 * A button can remove itself, as "Allow" does, and a new plan can remove a table's row. Focus would fall back to the top
 * of the page, so this hands it to the nearest section that is left.
 */
export function keepFocusInSection(page: HTMLElement | null) {
  if (!page) return;
  let trail: HTMLElement[] = [];
  function remember(event: Event) {
    trail = event.composedPath().filter((target) => target instanceof HTMLElement);
  }
  function forget() {
    trail = [];
  }
  const observer = new MutationObserver(() => {
    if (trail[0]?.isConnected !== false || document.activeElement !== document.body) return;
    const home = trail.find((element) => element.isConnected && element.matches('section, [role=tabpanel]'));
    if (!home) return;
    home.tabIndex = -1;
    home.focus({ preventScroll: true });
  });
  observer.observe(page, { childList: true, subtree: true });
  page.addEventListener('focusin', remember);
  document.addEventListener('pointerdown', forget);
  return () => {
    observer.disconnect();
    page.removeEventListener('focusin', remember);
    document.removeEventListener('pointerdown', forget);
  };
}
