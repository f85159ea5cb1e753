import { CompileTaxSection } from '../calculator/compile-tax-section';
import { DecisionSection } from '../calculator/decision-section';
import { EngineCards } from '../calculator/engine-cards';
import { Results } from '../calculator/stale';
import { WinnerChart } from '../charts/winner-chart';
import { usePlan } from '../store';

export function Engines() {
  return (
    <Results>
      <EngineCards />
      <CompileTaxSection />
      {usePlan().verdict.option && <WinnerChart />}
      <DecisionSection />
    </Results>
  );
}
