'use client';

import { LIMITS } from '@/lib/scenario/limits';
import { DecisionTable } from '../calculator/decision-table';
import { Results } from '../calculator/stale';
import { CadenceField } from '../inputs/cadence-field';
import { SectionField } from '../inputs/section-field';
import { SituationFields } from '../inputs/situation-fields';
import { usePlan } from '../store';
import { Controls, Headline, Reasons, Warnings } from './parts';

export function DecisionWidget() {
  return (
    <>
      <Controls below={<SituationFields />}>
        <CadenceField />
        <SectionField
          section="traffic"
          name="sharedPrefixShare"
          label="Shared prefix"
          term="prefix"
          unit="%"
          limit={LIMITS.sharedPrefixShare}
        />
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
