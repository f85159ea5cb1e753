import dynamic from 'next/dynamic';
import { type ReactNode, useState } from 'react';
import { type OpenFigure, ShowWorking } from './figure';

const WorkingDialog = dynamic(() => import('./working').then((module) => module.WorkingDialog), { ssr: false });

export function WorkingProvider({ children }: { children: ReactNode }) {
  const [open, setOpen] = useState<OpenFigure | null>(null);
  return (
    <ShowWorking value={setOpen}>
      {children}
      {open && <WorkingDialog {...open} onClose={() => setOpen(null)} />}
    </ShowWorking>
  );
}
