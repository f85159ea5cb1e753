import { ENGINES } from '@/lib/catalog/catalog';
import type { Engine } from '@/lib/catalog/schema';
import { type ChangeEffort, changeEffortOf } from '@/lib/cost/bill';
import { withEntry, withSection } from '@/lib/scenario/edit';
import { EFFORT_FIELDS } from '@/lib/scenario/fields';
import { usePlan, useScenario, useUpdate } from '../store';
import { EngineName } from '../ui/engine-name';
import { NumberField } from '../ui/number-field';
import { ScenarioField } from './scenario-field';
import { SituationFields } from './situation-fields';

const EFFORTS = Object.keys(EFFORT_FIELDS) as (keyof ChangeEffort)[];

function EffortFields({ engine }: { engine: Engine }) {
  const effort = changeEffortOf(engine, useScenario());
  const update = useUpdate();
  const set = (name: keyof ChangeEffort, value: number) =>
    update((scenario) => {
      const { engines } = scenario.operations;
      return withSection(scenario, 'operations', {
        engines: withEntry(engines, engine.id, { ...engines[engine.id], [name]: value }),
      });
    });
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 text-xs font-semibold">
        <EngineName engine={engine} />
      </legend>
      <div className="grid grid-cols-2 gap-x-3 gap-y-2">
        {EFFORTS.map((name) => (
          <NumberField
            key={name}
            label={EFFORT_FIELDS[name].label}
            unit={EFFORT_FIELDS[name].unit}
            value={effort[name]}
            limit={EFFORT_FIELDS[name].limit}
            onChange={(value) => set(name, value)}
          />
        ))}
      </div>
    </fieldset>
  );
}

export function ChangeFields() {
  const { engines } = usePlan();
  // The compile tax needs the compiled engine's effort even where that engine is switched off.
  const shown = ENGINES.filter((engine) => engine.compiled || engines.includes(engine));
  return (
    <>
      <SituationFields />
      <ScenarioField
        path="operations.engineerHourUsd"
        hint="This rate and the hours below are assumptions. Build and load were timed only for a 70B model on an H100, and not on TensorRT-LLM's PyTorch backend."
      />
      {shown.map((engine) => (
        <EffortFields key={engine.id} engine={engine} />
      ))}
    </>
  );
}
