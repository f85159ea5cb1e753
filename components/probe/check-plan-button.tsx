import dynamic from 'next/dynamic';
import { useState } from 'react';
import { Button } from '../ui/button';

const CheckPlanDialog = dynamic(() => import('./probe-panel').then((module) => module.CheckPlanDialog), { ssr: false });

export function CheckPlanButton() {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button aria-haspopup="dialog" onClick={() => setIsOpen(true)}>
        Check this plan
      </Button>
      {isOpen && <CheckPlanDialog onClose={() => setIsOpen(false)} />}
    </>
  );
}
