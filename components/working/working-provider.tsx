import { type ReactNode, useState } from 'react';
import { onDemand } from '../ui/on-demand';
import { type OpenFigure, ShowWorking } from './figure';

const WorkingDialog = onDemand(() => import('./working').then((module) => module.WorkingDialog));

export function WorkingProvider({ children }: { children: ReactNode }) {
  const [open, setOpen] = useState<OpenFigure | null>(null);
  return (
    <ShowWorking value={setOpen}>
      {children}
      {open && <WorkingDialog {...open} onClose={() => setOpen(null)} />}
    </ShowWorking>
  );
}
