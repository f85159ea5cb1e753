import { EngineCards } from '../calculator/engine-cards';
import { Results } from '../calculator/stale';
import { Comparison } from '../share/pinned-bills';
import { usePlan } from '../store';
import { Warnings } from '../ui/warnings';
import { CadenceField, Controls, Headline, Reasons } from './parts';

export function CompareWidget() {
  return (
    <>
      <Controls>
        <CadenceField />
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
