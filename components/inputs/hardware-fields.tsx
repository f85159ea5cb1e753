import { unique } from '@/lib/base/collections';
import { ENGINES, GPUS, sourceById } from '@/lib/catalog/catalog';
import { withSection } from '@/lib/scenario/edit';
import { usePlan, usePrecision, usePublishedCurves, useScenarioPart, useUpdate } from '../store';
import { Button } from '../ui/button';
import { Checkbox } from '../ui/checkbox';
import { SelectField } from '../ui/select-field';
import { PRECISION_CHOICES } from './choices';
import { ScenarioField } from './scenario-field';

interface SubsetProps {
  title: string;
  rows: readonly { id: string; name: string }[];
  /** Null is all of them. */
  chosen: string[] | null;
  onChange(chosen: string[] | null): void;
}

function Subset({ title, rows, chosen, onChange }: SubsetProps) {
  const ids = rows.map(({ id }) => id);
  const checked = chosen ?? ids;
  function toggle(toggled: string, isOn: boolean) {
    const next = ids.filter((id) => (id === toggled ? isOn : checked.includes(id)));
    onChange(next.length === ids.length ? null : next);
  }
  return (
    <fieldset className="min-w-0">
      <legend className="flex w-full items-center justify-between text-xs font-medium">
        {title}
        <Button look="quiet" onClick={() => onChange(chosen ? null : ids.slice(0, 1))}>
          {chosen ? `All ${title}` : 'Just one'}
        </Button>
      </legend>
      <div className="grid grid-cols-2 gap-x-2">
        {rows.map(({ id, name }) => (
          <Checkbox
            key={id}
            checked={checked.includes(id)}
            disabled={checked.length === 1 && checked[0] === id}
            onChange={(isOn) => toggle(id, isOn)}
          >
            {name}
          </Checkbox>
        ))}
      </div>
    </fieldset>
  );
}

export function HardwareFields() {
  const gpus = useScenarioPart('gpus');
  const engines = useScenarioPart('engines');
  const pin = useScenarioPart('pin');
  const precision = usePrecision();
  const plan = usePlan();
  const update = useUpdate();
  const sources = unique([...usePublishedCurves().map(({ source }) => source), ...(pin.source ? [pin.source] : [])]);
  const listedEngines = ENGINES.filter(
    ({ id, ownCurvesOnly }) =>
      !ownCurvesOnly || engines?.includes(id) || plan.curves.some((curve) => curve.engine === id),
  );
  return (
    <>
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          label="Precision"
          term="precision"
          value={precision}
          choices={PRECISION_CHOICES}
          onChange={(chosen) => update((scenario) => ({ ...scenario, precision: chosen }))}
        />
        <ScenarioField path="kvPrecision" />
      </div>
      <Subset
        title="GPUs"
        rows={GPUS}
        chosen={gpus}
        onChange={(chosen) => update((scenario) => ({ ...scenario, gpus: chosen }))}
      />
      <Subset
        title="Engines"
        rows={listedEngines}
        chosen={engines}
        onChange={(chosen) => update((scenario) => ({ ...scenario, engines: chosen }))}
      />
      <div className="grid grid-cols-2 gap-3">
        <SelectField
          label="Pin a source"
          value={pin.source}
          choices={[{ id: null, name: 'Any' }, ...sources.map(sourceById)]}
          onChange={(source) => update((scenario) => withSection(scenario, 'pin', { source }))}
        />
        <ScenarioField path="pin.concurrency" />
        <ScenarioField path="speculation.acceptance" />
        <ScenarioField path="fleet.hostMemoryGbPerGpu" />
      </div>
      <div>
        <ScenarioField path="allow.speculativeCurves" />
        <ScenarioField path="allow.thirdPartyDraft" />
        <ScenarioField path="allow.cpuOffload" />
        <ScenarioField path="allow.disaggregatedCurves" />
        <ScenarioField path="allow.flaggedCurves" />
      </div>
    </>
  );
}
