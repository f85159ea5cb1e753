import { ScenarioField } from './scenario-field';

export function SituationFields() {
  return (
    <div>
      <ScenarioField path="operations.smallTeam" />
      <ScenarioField path="operations.firstDeployment" />
      <ScenarioField path="operations.nonNvidia" />
    </div>
  );
}
