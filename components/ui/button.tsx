import type { ComponentProps } from 'react';

const LOOKS = {
  primary: 'h-8 border border-ink bg-ink px-3 text-surface hover:opacity-85',
  plain: 'h-8 border border-edge bg-surface px-3 hover:bg-sunken',
  quiet: 'h-6 px-1.5 text-accent hover:bg-sunken',
};

export function Button({
  look = 'plain',
  className = '',
  ...props
}: ComponentProps<'button'> & { look?: keyof typeof LOOKS }) {
  return (
    <button
      type="button"
      className={`shrink-0 rounded-md text-xs font-medium whitespace-nowrap disabled:opacity-50 print:hidden ${LOOKS[look]} ${className}`}
      {...props}
    />
  );
}
