import type { ReactNode } from 'react';

const TONES = {
  info: 'bg-sunken',
  warning: 'bg-warn-surface text-warn',
  error: 'border border-bad text-bad',
};

export function Notice({ tone = 'info', children }: { tone?: keyof typeof TONES; children: ReactNode }) {
  return (
    <div
      role={tone === 'error' ? 'alert' : undefined}
      className={`rounded-md px-3 py-2 text-xs leading-relaxed wrap-anywhere whitespace-pre-line ${TONES[tone]}`}
    >
      {children}
    </div>
  );
}
