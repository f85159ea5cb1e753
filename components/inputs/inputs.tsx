import { useScenarioState } from '../store';
import { FoldedInputs } from './folded-inputs';
import { GpusFromField } from './gpus-from-field';
import { MeasuredShapes } from './measured-shapes';
import { ModelField } from './model-field';
import { PinNotice } from './pin-notice';
import { ScenarioField } from './scenario-field';
import { TrafficField } from './traffic-field';

/** What everyone must say, and the rest folded away. */
export function Inputs({ modelsWithRuns }: { modelsWithRuns: readonly string[] }) {
  const isBatch = useScenarioState(({ scenario }) => scenario.traffic.batch !== undefined);
  return (
    <section aria-label="Your scenario" className="card space-y-3 px-4 pt-4 pb-1">
      <ModelField modelsWithRuns={modelsWithRuns} />
      <PinNotice />
      <TrafficField />
      <div className="grid grid-cols-2 gap-3">
        <ScenarioField path="traffic.inputTokens" />
        <ScenarioField path="traffic.outputTokens" />
      </div>
      <MeasuredShapes />
      <GpusFromField />
      {!isBatch && <ScenarioField path="operations.modelChangesPerMonth" />}
      <FoldedInputs />
    </section>
  );
}
