import type { Limit } from '@/lib/scenario/limits';
import type { Scenario } from '@/lib/scenario/schema';
import { useScenarioState, useUpdate } from '../store';
import type { FieldProps } from '../ui/field';
import { NumberField } from '../ui/number-field';

type Section = 'traffic' | 'target' | 'fleet' | 'operations' | 'prices' | 'ownership' | 'scaling' | 'pin';
type KeysHolding<Row, Value> = { [Key in keyof Row]-?: Value extends Row[Key] ? Key : never }[keyof Row];

type Props<Name extends Section> = FieldProps & { section: Name; limit: Limit; unit?: string } & (
    | { name: KeysHolding<Scenario[Name], number>; whenEmpty?: undefined }
    | { name: KeysHolding<Scenario[Name], number | null>; whenEmpty: string }
  );

/** A number field bound to `scenario[section][name]`. It renders again only when that one value changes. */
export function SectionField<Name extends Section>({ section, name, whenEmpty, ...field }: Props<Name>) {
  const value = useScenarioState(({ scenario }) => scenario[section][name] as number | null);
  const update = useUpdate();
  const onChange = (next: number | null) =>
    update((scenario) => ({ ...scenario, [section]: { ...scenario[section], [name]: next } }));
  return whenEmpty === undefined ? (
    <NumberField {...field} value={value as number} onChange={onChange} />
  ) : (
    <NumberField {...field} value={value} onChange={onChange} whenEmpty={whenEmpty} />
  );
}
