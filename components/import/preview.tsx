import { type ReactNode, useId } from 'react';

/** The frame of one thing that was read. */
export function Preview({ title, children }: { title: string; children: ReactNode }) {
  const titleId = useId();
  return (
    <fieldset aria-labelledby={titleId} className="min-w-0 space-y-3 border-t border-line pt-3">
      <h3 id={titleId} className="font-semibold wrap-anywhere">
        {title}
      </h3>
      {children}
    </fieldset>
  );
}
