import { type ReactNode, useEffect, useRef, useState } from 'react';

const DELAY_MS = 1000;

/** Mounts what lies below the first screen when it comes near, or once the page has had a moment to settle. */
export function Later({ className, children }: { className?: string; children: ReactNode }) {
  const ref = useRef<HTMLDivElement>(null);
  const [isDue, setIsDue] = useState(false);
  useEffect(() => {
    if (isDue || !ref.current) return;
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && setIsDue(true), {
      rootMargin: '200px',
    });
    observer.observe(ref.current);
    const timer = setTimeout(() => setIsDue(true), DELAY_MS);
    return () => {
      observer.disconnect();
      clearTimeout(timer);
    };
  }, [isDue]);
  return (
    <div ref={ref} className={className}>
      {isDue && children}
    </div>
  );
}
