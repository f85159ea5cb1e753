import dynamic from 'next/dynamic';
import { useState } from 'react';
import { usePinned, usePlan, useScenarioState } from '../store';
import { Button } from '../ui/button';
import { OpenFile } from './open-file';

const AddressSync = dynamic(() => import('./address-sync').then((module) => module.AddressSync), { ssr: false });
const ShareDialog = dynamic(() => import('./share-dialog').then((module) => module.ShareDialog), { ssr: false });

function PinButton() {
  const { scenario } = usePlan();
  const pinned = usePinned();
  const pin = useScenarioState((state) => state.pin);
  return (
    <Button look="quiet" className="min-w-26" onClick={() => pin(pinned ? null : scenario)}>
      {pinned ? 'Unpin' : 'Pin to compare'}
    </Button>
  );
}

export function ShareBar() {
  const [isSharing, setIsSharing] = useState(false);
  return (
    <div className="ml-auto flex items-center gap-2">
      <PinButton />
      <OpenFile />
      <Button aria-haspopup="dialog" onClick={() => setIsSharing(true)}>
        Share
      </Button>
      {isSharing && <ShareDialog onClose={() => setIsSharing(false)} />}
      <AddressSync />
    </div>
  );
}
