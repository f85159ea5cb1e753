import { useIsLoading, usePinned, useScenarioState } from '../store';
import { Button } from '../ui/button';
import { onDemand } from '../ui/on-demand';
import { OpenFile } from './open-file';
import { ShareButton } from './share-button';

const AddressSync = onDemand(() => import('./address-sync').then((module) => module.AddressSync));
const Memo = onDemand(() => import('./memo').then((module) => module.Memo));

function PinButton() {
  const isLoading = useIsLoading();
  const pinned = usePinned();
  const pin = useScenarioState((state) => state.pin);
  const pinInputs = useScenarioState((state) => state.pinInputs);
  return (
    <Button
      look="quiet"
      className="min-w-26"
      disabled={!pinned && isLoading}
      onClick={pinned ? () => pin(null) : pinInputs}
    >
      {pinned ? 'Unpin' : 'Pin to compare'}
    </Button>
  );
}

export function ShareBar() {
  return (
    <div className="ml-auto flex flex-wrap items-center justify-end gap-2">
      <PinButton />
      <OpenFile />
      <ShareButton widget="cost">Share</ShareButton>
      <AddressSync />
      <Memo />
    </div>
  );
}
