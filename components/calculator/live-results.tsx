import { type ReactNode, useEffect, useRef, useState } from 'react';
import { Settled } from '../store';
import { Results } from './stale';

/** Results that follow every move of an input while on screen, and otherwise wait for a pause. */
export function LiveResults({ className, children }: { className?: string; children: ReactNode }) {
  const ref = useRef<HTMLDivElement>(null);
  const [isInSight, setIsInSight] = useState(true);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setIsInSight(entries.at(-1)?.isIntersecting ?? true));
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return (
    <div ref={ref} className={className}>
      <Settled isLive={isInSight}>
        <Results>{children}</Results>
      </Settled>
    </div>
  );
}
