import dynamic from 'next/dynamic';
import { usePinned, usePrecision, useScenario, useScenarioState } from '../store';
import { Button } from '../ui/button';
import { OpenFile } from './open-file';
import { ShareButton } from './share-button';

const AddressSync = dynamic(() => import('./address-sync').then((module) => module.AddressSync), { ssr: false });

function PinButton() {
  const scenario = useScenario();
  const precision = usePrecision();
  const hasCurves = useScenarioState((state) => state.answered === state.scenario);
  const pinned = usePinned();
  const pin = useScenarioState((state) => state.pin);
  return (
    <Button
      look="quiet"
      className="min-w-26"
      disabled={!pinned && !hasCurves}
      onClick={() => pin(pinned ? null : { ...scenario, precision })}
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
