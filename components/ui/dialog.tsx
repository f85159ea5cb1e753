import { type ReactNode, useEffect, useId, useRef } from 'react';
import { Button } from './button';

/** Open for as long as it is rendered. The native element traps focus, closes on Escape and hands focus back. */
export function Dialog({ title, onClose, children }: { title: string; onClose(): void; children: ReactNode }) {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useEffect(() => {
    if (!ref.current?.open) ref.current?.showModal();
  }, []);
  return (
    <dialog
      ref={ref}
      aria-labelledby={titleId}
      closedby="any"
      onClose={onClose}
      className="card m-auto max-h-[90vh] w-3xl max-w-[94vw] p-0 text-ink backdrop:bg-[#0008]"
    >
      <div className="sticky top-0 z-10 flex items-center gap-3 border-b border-line bg-surface px-4 py-2">
        <h2 id={titleId} className="mr-auto text-base font-semibold">
          {title}
        </h2>
        <Button onClick={() => ref.current?.close()}>Close</Button>
      </div>
      <div className="space-y-4 p-4">{children}</div>
    </dialog>
  );
}
