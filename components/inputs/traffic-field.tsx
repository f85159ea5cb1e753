import { formatCompact } from '@/lib/base/format';
import type { NumberField as Declared } from '@/lib/scenario/field-kinds';
import { fieldOf, withValue } from '@/lib/scenario/paths';
import { statedUse, withUse, withVolumeUnit } from '@/lib/scenario/restate';
import { USE_IDS, USES } from '@/lib/scenario/uses';
import { volumeOf } from '@/lib/scenario/volume';
import { AMOUNT_PATHS, VOLUME_UNIT_NAMES, VOLUME_UNITS, type VolumeUnit } from '@/lib/scenario/volume-units';
import { describeConversion } from '@/lib/wording/conversion';
import { useScenario, useUpdate } from '../store';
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
  const use = statedUse(scenario);
  // Without a head count, the request shape says what the use is, so "Other" cannot be chosen.
  const uses = USE_CHOICES.filter(({ id }) => id !== null || use === null || scenario.traffic.people);
  return (
    <div className="grid grid-cols-2 gap-3 pb-1.5">
      <SelectField
        label="Used for"
        value={use}
        choices={uses}
        onChange={(id) => update((current) => withUse(current, id))}
      />
      <SelectField
        label="Traffic in"
        value={volumeOf(scenario).unit}
        choices={KIND_CHOICES}
        onChange={(id) => update((current) => withVolumeUnit(current, id))}
      />
    </div>
  );
}

function FurtherFields({ unit }: { unit: VolumeUnit }) {
  if (unit === 'batch') return <ScenarioField path="traffic.batch.deadlineHours" />;
  if (unit === 'people') {
    return (
      <Fold title="Starting figures" summary="and their sources">
        <StartingFigures />
      </Fold>
    );
  }
  if (unit !== 'sessions') return null;
  return (
    <div className="grid grid-cols-2 items-end gap-3">
      <ScenarioField path="traffic.sessions.secondsBetweenTurns" />
      <ScenarioField path="traffic.sessions.historyShare" />
    </div>
  );
}

/** `isUnitFixed` leaves only the amount, for a small widget. */
export function TrafficField({ isUnitFixed = false }: { isUnitFixed?: boolean }) {
  const scenario = useScenario();
  const update = useUpdate();
  const { unit, amount } = volumeOf(scenario);
  const { label, limit } = fieldOf(AMOUNT_PATHS[unit]) as Declared;
  const { min, max } = KINDS[unit];
  const setAmount = (value: number) => update((current) => withValue(current, AMOUNT_PATHS[unit], value));
  const conversion = describeConversion(scenario);
  return (
    <div className="space-y-1.5">
      {!isUnitFixed && <KindFields />}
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
