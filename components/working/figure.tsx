import { createContext, type ReactNode, useContext } from 'react';
import type { TableRow } from '@/lib/wording/option-table';
import type { StepId } from '@/lib/wording/working';

export interface OpenFigure {
  option: TableRow;
  step: StepId;
}

export const ShowWorking = createContext<((figure: OpenFigure) => void) | null>(null);

/** A figure that opens to its working. Plain text where nothing shows workings, as in a widget. */
export function Figure({ option, step, children }: OpenFigure & { children: ReactNode }) {
  const show = useContext(ShowWorking);
  if (!show) return children;
  return (
    <button
      type="button"
      title="Show the working"
      aria-haspopup="dialog"
      className="[text-align:inherit] tabular-nums decoration-dotted decoration-1 underline-offset-4 hover:text-accent hover:underline"
      onClick={() => show({ option, step })}
    >
      {children}
    </button>
  );
}
