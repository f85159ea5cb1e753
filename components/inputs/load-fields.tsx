import { ScenarioField } from './scenario-field';

export function LoadFields() {
  return (
    <div className="grid grid-cols-2 gap-3">
      <ScenarioField path="traffic.peakToMean" />
      <ScenarioField path="fleet.headroom" />
      <ScenarioField path="fleet.minReplicas" />
      <ScenarioField path="traffic.sharedPrefixShare" />
    </div>
  );
}
