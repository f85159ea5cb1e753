import { isAgent } from '@/lib/scenario/uses';
import { useScenarioState } from '../store';
import { ScenarioField } from './scenario-field';

export function LoadFields() {
  // A batch has no peak, and that of people's coding agents follows from their sessions.
  const hasOwnPeak = useScenarioState(({ scenario: { traffic } }) => !traffic.batch && !isAgent(traffic.people?.use));
  return (
    <div className="grid grid-cols-2 gap-3">
      {hasOwnPeak && <ScenarioField path="traffic.peakToMean" />}
      <ScenarioField path="fleet.headroom" />
      <ScenarioField path="fleet.minReplicas" />
      <ScenarioField path="traffic.sharedPrefixShare" />
    </div>
  );
}
