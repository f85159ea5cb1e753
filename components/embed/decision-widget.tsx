'use client';

import { DecisionTable } from '../calculator/decision-table';
import { Results } from '../calculator/stale';
import { CadenceField } from '../inputs/cadence-field';
import { PrefixField } from '../inputs/prefix-field';
import { SituationFields } from '../inputs/situation-fields';
import { usePlan } from '../store';
import { Warnings } from '../ui/warnings';
import { Controls, Headline, Reasons } from './parts';

export function DecisionWidget() {
  return (
    <>
      <Controls below={<SituationFields />}>
        <CadenceField />
        <PrefixField />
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
