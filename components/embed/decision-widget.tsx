import { DecisionTable } from '../calculator/decision-table';
import { Results } from '../calculator/stale';
import { ScenarioField } from '../inputs/scenario-field';
import { SituationFields } from '../inputs/situation-fields';
import { usePlan } from '../store';
import { Warnings } from '../ui/warnings';
import { CadenceField, Controls, Headline, Reasons } from './parts';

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
        <Warnings option={usePlan().verdict.option} />
        <DecisionTable />
      </Results>
    </>
  );
}
