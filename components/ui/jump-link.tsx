import type { ComponentProps, MouseEvent } from 'react';

/** The lower sections load after the first screen, so a quick click waits this long for one. */
const PATIENCE_MS = 5000;

function jumpTo(id: string, deadline: number): void {
  const target = document.getElementById(id);
  if (target) {
    target.tabIndex = -1;
    target.focus({ preventScroll: true });
    target.scrollIntoView();
  } else if (performance.now() < deadline) {
    requestAnimationFrame(() => jumpTo(id, deadline));
  }
}

/** A link within the calculator. It leaves the address alone, because a long scenario lives in the fragment. */
export function JumpLink({ to, className = 'link', ...props }: ComponentProps<'a'> & { to: string }) {
  function jump(event: MouseEvent) {
    event.preventDefault();
    jumpTo(to, performance.now() + PATIENCE_MS);
  }
  return <a href={`#${to}`} onClick={jump} className={className} {...props} />;
}
