import { useState } from 'react';
import { PRESETS } from '@/lib/scenario/presets';
import type { Scenario } from '@/lib/scenario/schema';
import { useReplace, useScenarioPart, useScenarioState } from '../store';

export function Presets() {
  const [applied, setApplied] = useState<{ id: string; scenario: Scenario } | null>(null);
  const shownId = useScenarioState(({ scenario }) => (applied?.scenario === scenario ? applied.id : ''));
  const replace = useReplace();
  const currency = useScenarioPart('currency');
  const curves = useScenarioPart('curves');
  const customModel = useScenarioPart('customModel');
  function apply(id: string) {
    const preset = PRESETS.find((each) => each.id === id);
    if (!preset) return;
    // The user's currency and measurements are not the example's to replace. A curve may need its own model.
    const scenario = { ...preset.scenario, currency, curves, customModel };
    setApplied({ id, scenario });
    replace(scenario);
  }
  return (
    <select
      aria-label="Examples"
      className="control border-line lg:w-76"
      value={shownId}
      onChange={({ target }) => apply(target.value)}
    >
      <option value="" disabled>
        Try an example…
      </option>
      {PRESETS.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}
