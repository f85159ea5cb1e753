import { formatCompact } from '@/lib/base/format';
import { withTraffic, withVolumeUnit } from '@/lib/scenario/edit';
import { FIELDS } from '@/lib/scenario/fields';
import {
  outputTokensPerMonthOf,
  userTokPerS,
  VOLUME_UNIT_NAMES,
  type VolumeUnit,
  volumeOf,
} from '@/lib/scenario/volume';
import { useScenario, useUpdate } from '../store';
import { LogSlider } from '../ui/log-slider';
import { NumberField } from '../ui/number-field';
import { Toggles } from '../ui/toggles';

const UNITS: { id: VolumeUnit; name: string }[] = [
  { id: 'outputTokensPerMonth', name: 'Tokens' },
  { id: 'requestsPerDay', name: 'Requests' },
  { id: 'concurrentUsers', name: 'Users' },
];

const SLIDER_RANGES: Record<VolumeUnit, { min: number; max: number }> = {
  outputTokensPerMonth: { min: 1e8, max: 1e12 },
  requestsPerDay: { min: 1e3, max: 1e7 },
  concurrentUsers: { min: 1, max: 1e4 },
};

/** `isUnitFixed` leaves out the choice of unit, for a small widget. */
export function TrafficField({ isUnitFixed = false }: { isUnitFixed?: boolean }) {
  const scenario = useScenario();
  const update = useUpdate();
  const { unit, amount } = volumeOf(scenario);
  const name = VOLUME_UNIT_NAMES[unit];
  const setAmount = (value: number) => update((current) => withTraffic(current, { [unit]: value }));
  const tokens = `${formatCompact(outputTokensPerMonthOf(scenario))} output tokens a month`;
  const hints = {
    outputTokensPerMonth: null,
    requestsPerDay: `That is ${tokens}.`,
    concurrentUsers: `Requests in flight at the peak. At ${userTokPerS(scenario)} tok/s each, ${tokens}.`,
  };
  return (
    <div className="space-y-1.5">
      {!isUnitFixed && (
        <Toggles
          label="Traffic is stated in"
          value={unit}
          choices={UNITS}
          onChange={(id) => update((current) => withVolumeUnit(current, id))}
        />
      )}
      <NumberField
        key={unit}
        label={FIELDS.traffic[unit].label}
        value={amount}
        limit={FIELDS.traffic[unit].limit}
        onChange={setAmount}
      />
      <LogSlider
        label="Traffic slider"
        value={amount}
        valueText={`${formatCompact(amount)} ${name}`}
        {...SLIDER_RANGES[unit]}
        onChange={setAmount}
      />
      {hints[unit] && <p className="text-xs text-muted">{hints[unit]}</p>}
    </div>
  );
}
