import { type FieldPath, valueAt } from '@/lib/scenario/paths';
import { withUse } from '@/lib/scenario/restate';
import { ORIGINS } from '@/lib/wording/uses';
import { ScenarioField } from '../inputs/scenario-field';
import { useScenario } from '../store';

/** Every figure between a head count and a load, each with where it comes from until the user changes it. */
export function StartingFigures() {
  const scenario = useScenario();
  const use = scenario.traffic.people?.use;
  if (!use) return <ScenarioField path="traffic.people.requestsPerDay" />;
  const untouched = withUse(scenario, use);
  return Object.entries(ORIGINS[use]).map(([path, origin]) => (
    <ScenarioField
      key={path}
      path={path as FieldPath<'number'>}
      hint={valueAt(scenario, path) === valueAt(untouched, path) ? origin : 'Yours.'}
    />
  ));
}
