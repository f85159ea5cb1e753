import { useRef } from 'react';
import { formatCompact } from '@/lib/base/format';
import type { NumberField as Declared } from '@/lib/scenario/field-kinds';
import { fieldOf, withValue } from '@/lib/scenario/paths';
import { restate, type Typed, type View } from '@/lib/scenario/restate';
import { USE_IDS, USES } from '@/lib/scenario/uses';
import { statedUse, volumeOf } from '@/lib/scenario/volume';
import { AMOUNT_PATHS, VOLUME_UNIT_NAMES, VOLUME_UNITS, type VolumeUnit } from '@/lib/scenario/volume-units';
import { describeConversion } from '@/lib/wording/conversion';
import { useScenario, useScenarioState, useUpdate } from '../store';
import { Fold } from '../ui/fold';
import { LogSlider } from '../ui/log-slider';
import { NumberField } from '../ui/number-field';
import { onDemand } from '../ui/on-demand';
import { SelectField } from '../ui/select-field';
import { ScenarioField } from './scenario-field';

const StartingFigures = onDemand(() => import('../traffic/starting-figures').then((module) => module.StartingFigures));

const KINDS: Record<VolumeUnit, { name: string; min: number; max: number }> = {
  outputTokensPerMonth: { name: 'Tokens', min: 1e8, max: 1e12 },
  requestsPerDay: { name: 'Requests', min: 1e3, max: 1e8 },
  concurrentUsers: { name: 'Concurrency', min: 1, max: 1e4 },
  people: { name: 'People', min: 10, max: 1e6 },
  sessions: { name: 'Sessions', min: 1, max: 1e4 },
  batch: { name: 'One batch', min: 1e4, max: 1e9 },
};

const KIND_CHOICES = VOLUME_UNITS.map((id) => ({ id, name: KINDS[id].name }));
const USE_CHOICES = [...USE_IDS.map((id) => ({ id, name: USES[id].name })), { id: null, name: 'Other' }];

function KindFields() {
  const scenario = useScenario();
  const update = useUpdate();
  const typed = useRef<Typed | null>(null);
  const choose = (change: Partial<View>) =>
    update((current) => {
      const restated = restate(current, change, typed.current);
      typed.current = restated.typed;
      return restated.scenario;
    });
  return (
    <div className="grid grid-cols-[1.04fr_1fr] gap-2 pb-1.5 [&_select]:px-1">
      <SelectField
        label="Used for"
        value={statedUse(scenario)}
        choices={USE_CHOICES}
        onChange={(use) => choose({ use })}
      />
      <SelectField
        label="Traffic in"
        value={volumeOf(scenario).unit}
        choices={KIND_CHOICES}
        onChange={(unit) => choose({ unit })}
      />
    </div>
  );
}

function FurtherFields({ unit }: { unit: VolumeUnit }) {
  const hasHistory = useScenario().traffic.historyShare !== undefined;
  if (unit === 'people') {
    return (
      <Fold title="Starting figures" summary="and their sources">
        <StartingFigures />
      </Fold>
    );
  }
  const section = unit === 'sessions' ? 'traffic.sessions' : hasHistory && 'traffic';
  return (
    <>
      {unit === 'batch' && <ScenarioField path="traffic.batch.deadlineHours" />}
      {section && (
        <div className="grid grid-cols-2 items-end gap-3">
          <ScenarioField path={`${section}.secondsBetweenTurns`} />
          <ScenarioField path={`${section}.historyShare`} />
        </div>
      )}
    </>
  );
}

/** `isUnitFixed` leaves only the amount, for a small widget. */
export function TrafficField({ isUnitFixed = false }: { isUnitFixed?: boolean }) {
  const scenario = useScenario();
  const update = useUpdate();
  // What was typed belongs to one scenario, so it goes when an example or a link takes its place.
  const revision = useScenarioState((state) => state.revision);
  const { unit, amount } = volumeOf(scenario);
  const { label, limit } = fieldOf(AMOUNT_PATHS[unit]) as Declared;
  const { min, max } = KINDS[unit];
  const setAmount = (value: number) => update((current) => withValue(current, AMOUNT_PATHS[unit], value));
  const conversion = describeConversion(scenario);
  return (
    <div className="space-y-1.5">
      {!isUnitFixed && <KindFields key={revision} />}
      <NumberField key={unit} label={label} value={amount} limit={limit} onChange={setAmount} />
      <LogSlider
        label="Traffic slider"
        value={amount}
        valueText={`${formatCompact(amount)} ${VOLUME_UNIT_NAMES[unit]}`}
        min={min}
        max={max}
        onChange={setAmount}
      />
      {conversion && <p className="text-xs text-muted">{conversion}</p>}
      {!isUnitFixed && <FurtherFields unit={unit} />}
    </div>
  );
}
