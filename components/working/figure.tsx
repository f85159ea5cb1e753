import { createContext, type ReactNode, useContext } from 'react';
import type { Plan } from '@/lib/plan/plan';
import type { TableRow } from '@/lib/wording/option-table';
import type { StepId } from '@/lib/wording/working';
import { usePlan } from '../store';

export interface OpenFigure {
  option: TableRow;
  step: StepId;
  /** The option's own plan: the page may move on to another while the working is open. */
  plan: Plan;
}

export const ShowWorking = createContext<((figure: OpenFigure) => void) | null>(null);

/** A figure that opens to its working. Plain text where nothing shows workings, as in a widget. */
export function Figure({ option, step, children }: Omit<OpenFigure, 'plan'> & { children: ReactNode }) {
  const show = useContext(ShowWorking);
  const plan = usePlan();
  if (!show) return children;
  return (
    <button
      type="button"
      title="Show the working"
      aria-haspopup="dialog"
      className="[text-align:inherit] tabular-nums decoration-dotted decoration-1 underline-offset-4 hover:text-accent hover:underline"
      onClick={() => show({ option, step, plan })}
    >
      {children}
    </button>
  );
}
