import { EngineCards } from '../calculator/engine-cards';
import { Results } from '../calculator/stale';
import { Comparison } from '../share/pinned-bills';
import { Alerts, CadenceField, Controls, Headline, Reasons } from './parts';

export function CompareWidget() {
  return (
    <>
      <Controls>
        <CadenceField />
      </Controls>
      <Results>
        <Headline />
        <Reasons />
        <Alerts />
        <EngineCards />
        <Comparison />
      </Results>
    </>
  );
}
