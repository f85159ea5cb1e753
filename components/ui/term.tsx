import { type ReactNode, useId } from 'react';
import { GLOSSARY, type TermId } from './glossary';

/** Words that open their definition. Without children it is a small question mark, named by `label`. */
export function Term({ id, label, children }: { id: TermId; label?: string; children?: ReactNode }) {
  const popoverId = useId();
  const mark = (
    <span
      aria-hidden
      className="grid size-3.5 place-items-center rounded-full border border-edge text-[9px] leading-none"
    >
      ?
    </span>
  );
  return (
    <>
      <button
        type="button"
        popoverTarget={popoverId}
        aria-label={children ? undefined : `Explain ${label}`}
        className={
          children
            ? 'explained'
            : '-m-1 inline-grid size-6 shrink-0 place-items-center align-middle text-muted print:hidden'
        }
      >
        {children ?? mark}
      </button>
      <span id={popoverId} popover="auto" className="definition">
        {GLOSSARY[id]}
      </span>
    </>
  );
}
