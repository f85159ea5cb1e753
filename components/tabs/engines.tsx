import { CompileTaxSection } from '../calculator/compile-tax-section';
import { DecisionSection } from '../calculator/decision-section';
import { EngineCards } from '../calculator/engine-cards';
import { Results } from '../calculator/stale';
import { WinnerChart } from '../charts/winner-chart';

export function Engines({ isOpen }: { isOpen: boolean }) {
  return (
    <Results>
      <EngineCards />
      <CompileTaxSection />
      {isOpen && (
        <div className="space-y-3 print:hidden">
          <WinnerChart />
          <DecisionSection />
        </div>
      )}
    </Results>
  );
}
