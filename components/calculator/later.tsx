import { Activity, type ComponentType, lazy } from 'react';
import { Settled } from '../store';

type Parts = typeof import('./later-parts');

/**
 * The server draws such a part with the rest, but its code loads after that of the main inputs and the verdict. Until
 * then `Activity` keeps the server's HTML. `Suspense` would send a large part hidden, for a script to reveal.
 */
function later(name: keyof Parts) {
  const Part = lazy<ComponentType>(async () => ({ default: (await import('./later-parts'))[name] }));
  return (
    <Activity>
      <Part />
    </Activity>
  );
}

const settled = (name: keyof Parts) => <Settled>{later(name)}</Settled>;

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
