import { Calculator } from '@/components/calculator/calculator';
import { ScenarioProvider } from '@/components/store';
import { FIRST_SCENARIO } from '@/lib/scenario/presets';
import { curvesOfModel } from '@/server/benchmarks';

export default function CalculatorPage() {
  return (
    <ScenarioProvider scenario={FIRST_SCENARIO} curves={curvesOfModel(FIRST_SCENARIO.model)}>
      <Calculator />
    </ScenarioProvider>
  );
}
