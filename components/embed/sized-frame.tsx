'use client';

import { type ReactNode, useEffect, useRef } from 'react';
import type { Theme } from '@/lib/link/embed/widgets';

/** Tells the page around it how tall its content is. `public/embed.js` is the other end. */
export function SizedFrame({ theme, children }: { theme: Theme; children: ReactNode }) {
  const ref = useRef<HTMLElement>(null);
  useEffect(() => {
    const content = ref.current;
    if (!content || window.parent === window) return;
    // Any site may embed a widget, and a height is no secret.
    const report = () =>
      window.parent.postMessage({ type: 'tokenbill:height', height: content.getBoundingClientRect().height }, '*');
    const answer = ({ source, data }: MessageEvent) =>
      source === window.parent && data === 'tokenbill:measure' && report();
    const observer = new ResizeObserver(report);
    observer.observe(content);
    window.addEventListener('message', answer);
    // Browsers pause observers in a frame that is off the screen.
    report();
    return () => {
      observer.disconnect();
      window.removeEventListener('message', answer);
    };
  }, []);
  return (
    <div data-theme={theme} className="min-h-screen bg-surface">
      <main ref={ref} aria-label="Tokenbill widget" className="space-y-3 p-4">
        {children}
      </main>
    </div>
  );
}
