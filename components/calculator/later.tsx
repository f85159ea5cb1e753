import { Activity, type ComponentType, lazy, type ReactNode, useEffect, useState } from 'react';
import { Settled, useScenarioState } from '../store';

const loadParts = () => import('./later-parts');

type PartName = keyof Awaited<ReturnType<typeof loadParts>>;

/** After an edit the server's HTML is out of date, and React would hold the new verdict back until it could replace it. */
function UnlessOutdated({ children }: { children: ReactNode }) {
  const [hasArrived, setHasArrived] = useState(false);
  const isOutdated = useScenarioState(({ isEdited }) => isEdited && !hasArrived);
  useEffect(() => {
    loadParts().then(() => setHasArrived(true));
  }, []);
  return isOutdated ? null : children;
}

/**
 * The server draws such a part with the rest, but its code loads after that of the main inputs and the verdict. Until
 * then `Activity` keeps the server's HTML. `Suspense` would send a large part hidden, for a script to reveal.
 */
function later(name: PartName) {
  const Part = lazy<ComponentType>(async () => ({ default: (await loadParts())[name] }));
  return (
    <UnlessOutdated>
      <Activity>
        <Part />
      </Activity>
    </UnlessOutdated>
  );
}

const settled = (name: PartName) => <Settled>{later(name)}</Settled>;

/** The same elements in every render, so that those which take further plans redraw only once the inputs pause. */
export const LATER = {
  presets: later('Presets'),
  shareBar: later('ShareBar'),
  trafficAnswer: settled('TrafficAnswer'),
  finePrint: settled('FinePrint'),
  waysCard: later('WaysCard'),
  measuredShapes: settled('MeasuredShapes'),
  foldedInputs: settled('FoldedInputs'),
  tabs: later('Tabs'),
};
