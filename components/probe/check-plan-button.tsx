import { useState } from 'react';
import { Button } from '../ui/button';
import { onDemand } from '../ui/on-demand';

const CheckPlanDialog = onDemand(() => import('./probe-panel').then((module) => module.CheckPlanDialog));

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
