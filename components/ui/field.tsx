import type { ReactNode } from 'react';
import type { TermId } from './glossary';
import { Term } from './term';

export interface FieldProps {
  label: string;
  /** For a field in a table, whose column already names it. */
  isLabelHidden?: boolean;
  term?: TermId;
  hint?: ReactNode;
}

interface FrameProps extends FieldProps {
  id: string;
  error?: string | null;
  children: ReactNode;
}

export const noteIdOf = (fieldId: string): string => `${fieldId}-note`;

/** A label above a control, and its hint or error below. */
export function Field({ id, label, isLabelHidden, term, hint, error, children }: FrameProps) {
  return (
    <div className="relative min-w-0">
      <div className={isLabelHidden ? 'sr-only' : 'mb-1 flex items-center gap-1 text-xs font-medium'}>
        <label htmlFor={id}>{label}</label>
        {term && <Term id={term} label={label} />}
      </div>
      {children}
      <div id={noteIdOf(id)} className="text-xs">
        {error ? (
          <p role="alert" className="mt-1 text-bad">
            {error}
          </p>
        ) : (
          hint && <p className="mt-1 text-muted empty:hidden">{hint}</p>
        )}
      </div>
    </div>
  );
}
