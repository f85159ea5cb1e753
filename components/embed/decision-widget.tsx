import { budgetNoteOf, describeTotal } from '@/lib/wording/option';
import { periodOf } from '@/lib/wording/period';
import { DecisionTable } from '../calculator/decision-table';
import { Results } from '../calculator/stale';
import { ScenarioField } from '../inputs/scenario-field';
import { SituationFields } from '../inputs/situation-fields';
import { useMoney, usePlan } from '../store';
import { Alerts, CadenceField, Controls, Headline, Reasons } from './parts';

function Total() {
  const { option } = usePlan().verdict;
  const money = useMoney();
  if (!option) return null;
  const budget = budgetNoteOf(option, money);
  return (
    <p className="text-muted">
      <strong className="font-semibold text-ink">{describeTotal(option, money)}</strong> {periodOf(option)}
      {budget && `; ${budget}`}
    </p>
  );
}

export function DecisionWidget() {
  return (
    <>
      <Controls below={<SituationFields />}>
        <CadenceField />
        <ScenarioField path="traffic.sharedPrefixShare" />
      </Controls>
      <Results>
        <Headline />
        <Total />
        <Reasons />
        <Alerts />
        <DecisionTable />
      </Results>
    </>
  );
}
