import dynamic from 'next/dynamic';
import { useInputs, useIsLoading, usePinned, useScenarioState } from '../store';
import { Button } from '../ui/button';
import { OpenFile } from './open-file';
import { ShareButton } from './share-button';

const AddressSync = dynamic(() => import('./address-sync').then((module) => module.AddressSync), { ssr: false });

function PinButton() {
  const scenario = useInputs();
  const isLoading = useIsLoading();
  const pinned = usePinned();
  const pin = useScenarioState((state) => state.pin);
  return (
    <Button
      look="quiet"
      className="min-w-26"
      disabled={!pinned && isLoading}
      onClick={() => pin(pinned ? null : scenario)}
    >
      {pinned ? 'Unpin' : 'Pin to compare'}
    </Button>
  );
}

export function ShareBar() {
  return (
    <div className="ml-auto flex items-center gap-2">
      <PinButton />
      <OpenFile />
      <ShareButton widget="cost">Share</ShareButton>
      <AddressSync />
    </div>
  );
}
