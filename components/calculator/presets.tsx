import { useState } from 'react';
import { PRESETS } from '@/lib/scenario/presets';
import type { Scenario } from '@/lib/scenario/schema';
import { useReplace, useScenario } from '../store';

export function Presets() {
  const scenario = useScenario();
  const replace = useReplace();
  const [applied, setApplied] = useState<{ id: string; scenario: Scenario } | null>(null);
  function apply(id: string) {
    const preset = PRESETS.find((each) => each.id === id);
    if (!preset) return;
    // The user's currency and measurements are not the example's to replace. A curve may need its own model.
    const { currency, curves, customModel } = scenario;
    const next = { ...preset.scenario, currency, curves, customModel };
    setApplied({ id, scenario: next });
    replace(next);
  }
  return (
    <select
      aria-label="Examples"
      className="control border-line lg:w-76"
      value={applied?.scenario === scenario ? applied.id : ''}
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
