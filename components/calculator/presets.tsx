import { PRESETS } from '@/lib/scenario/presets';
import { useReplace, useScenarioState } from '../store';

export function Presets() {
  const activeId = useScenarioState(({ scenario }) => PRESETS.find((preset) => preset.scenario === scenario)?.id);
  const replace = useReplace();
  return (
    <fieldset
      aria-label="Examples"
      className="flex min-w-0 flex-1 basis-96 items-center gap-1.5 overflow-x-auto py-1 print:hidden"
    >
      <span aria-hidden className="text-xs text-muted">
        Examples
      </span>
      {PRESETS.map(({ id, name, scenario }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === activeId}
          onClick={() => replace(scenario)}
          className="h-7 shrink-0 rounded-full border border-line bg-surface px-2.5 text-xs text-muted -outline-offset-2 hover:border-edge hover:text-ink aria-pressed:border-ink aria-pressed:text-ink"
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
