import { type ReactNode, useId } from 'react';
import type { TermId } from './glossary';
import { Term } from './term';

interface Props {
  id?: string;
  title: string;
  term?: TermId;
  /** Sits at the end of the title's line. */
  action?: ReactNode;
  children: ReactNode;
}

export function Section({ id, title, term, action, children }: Props) {
  const titleId = useId();
  return (
    <section id={id} aria-labelledby={titleId} className="card min-w-0 space-y-3 p-4">
      <div className="flex flex-wrap items-center gap-x-1.5 gap-y-2">
        <h2 id={titleId} className="text-base font-semibold">
          {title}
        </h2>
        {term && <Term id={term} label={title} />}
        <div className="ml-auto">{action}</div>
      </div>
      {children}
    </section>
  );
}
