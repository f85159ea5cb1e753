import { CompileTaxSection } from '../calculator/compile-tax-section';
import { DecisionSection } from '../calculator/decision-section';
import { EngineCards } from '../calculator/engine-cards';
import { Results } from '../calculator/stale';
import { WinnerChart } from '../charts/winner-chart';
import { usePlan } from '../store';

export function Engines() {
  const { verdict, usage } = usePlan();
  // A batch runs once, so it has no model changes to weigh.
  const isBatch = usage.deadlineHours !== undefined;
  return (
    <Results>
      <EngineCards />
      {!isBatch && <CompileTaxSection />}
      {verdict.option && !isBatch && <WinnerChart />}
      <DecisionSection />
    </Results>
  );
}
