import { EngineCards } from '../calculator/engine-cards';
import { Results } from '../calculator/stale';
import { ScenarioField } from '../inputs/scenario-field';
import { Comparison } from '../share/comparison';
import { usePlan } from '../store';
import { Warnings } from '../ui/warnings';
import { Controls, Headline, Reasons } from './parts';

export function CompareWidget() {
  return (
    <>
      <Controls>
        <ScenarioField path="operations.modelChangesPerMonth" />
      </Controls>
      <Results>
        <Headline />
        <Reasons />
        <Warnings option={usePlan().verdict.option} />
        <EngineCards />
        <Comparison />
      </Results>
    </>
  );
}
