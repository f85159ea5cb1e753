import { type ComponentProps, createContext, type MouseEvent, useContext } from 'react';
import type { Anchor } from '../tabs/tab-list';

/** Opens the tab that holds a section, and moves focus to that section. */
export const Jump = createContext<(anchor: Anchor) => void>(() => {});

export const useJump = () => useContext(Jump);

/** A link within the calculator. It leaves the fragment alone, because a long scenario lives there. */
export function JumpLink({ to, className = 'link', ...props }: ComponentProps<'a'> & { to: Anchor }) {
  const jumpTo = useJump();
  function jump(event: MouseEvent) {
    event.preventDefault();
    jumpTo(to);
  }
  return <a href={`#${to}`} onClick={jump} className={className} {...props} />;
}
