import { compileTaxOf } from '@/lib/analysis/compile-tax';
import { describeCompileTax } from '@/lib/wording/compile-tax';
import { describeFleet } from '@/lib/wording/option';
import { describeEvidence } from '@/lib/wording/option-detail';
import { NO_TAX_ON_A_BATCH } from '@/lib/wording/summary';
import { BreakEvenTable, CostOfChange, SpeedupField, WhatIfNotice } from '../calculator/compile-tax';
import { Results } from '../calculator/stale';
import { ScenarioField } from '../inputs/scenario-field';
import { useMoney, usePlan } from '../store';
import { Term } from '../ui/term';
import { Warnings } from '../ui/warnings';
import { Controls } from './parts';

export function CompileTaxWidget() {
  const plan = usePlan();
  const money = useMoney();
  if (plan.scenario.traffic.batch) return <p>{NO_TAX_ON_A_BATCH}</p>;
  const tax = compileTaxOf(plan);
  const { option } = tax;
  return (
    <>
      <Controls>
        <ScenarioField path="operations.modelChangesPerMonth" />
        <SpeedupField tax={tax} />
      </Controls>
      <Results>
        <p className="leading-relaxed">
          {describeCompileTax(tax, money)} <Term id="compileTax" label="the compile tax" />
        </p>
        <WhatIfNotice tax={tax} />
        <Warnings option={option} />
        <CostOfChange tax={tax} />
        <BreakEvenTable tax={tax} />
        <p className="text-xs text-muted">
          {option && `On ${describeFleet(option)}. ${describeEvidence(option)} `}Engineer hours are assumed.{' '}
          {tax.compiled.engine.note}
        </p>
      </Results>
    </>
  );
}
