import { DecisionTable } from '../calculator/decision-table';
import { Results } from '../calculator/stale';
import { ScenarioField } from '../inputs/scenario-field';
import { SituationFields } from '../inputs/situation-fields';
import { Alerts, CadenceField, Controls, Headline, Reasons } from './parts';

export function DecisionWidget() {
  return (
    <>
      <Controls below={<SituationFields />}>
        <CadenceField />
        <ScenarioField path="traffic.sharedPrefixShare" />
      </Controls>
      <Results>
        <Headline />
        <Reasons />
        <Alerts />
        <DecisionTable />
      </Results>
    </>
  );
}
