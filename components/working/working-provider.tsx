import dynamic from 'next/dynamic';
import { type ReactNode, useState } from 'react';
import type { Plan } from '@/lib/plan/plan';
import { PlanContext } from '../store';
import { type OpenFigure, ShowWorking } from './figure';

const WorkingDialog = dynamic(() => import('./working').then((module) => module.WorkingDialog), { ssr: false });

export function WorkingProvider({ children }: { children: ReactNode }) {
  const [open, setOpen] = useState<{ figure: OpenFigure; plan: Plan } | null>(null);
  return (
    <ShowWorking value={setOpen}>
      {children}
      {open && (
        <PlanContext value={open.plan}>
          <WorkingDialog {...open.figure} onClose={() => setOpen(null)} />
        </PlanContext>
      )}
    </ShowWorking>
  );
}
