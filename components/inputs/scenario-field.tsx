import type { ReactNode } from 'react';
import { type FieldPath, fieldOf, valueAt, withValue } from '@/lib/scenario/paths';
import { useScenarioState, useUpdate } from '../store';
import { Checkbox } from '../ui/checkbox';
import type { TermId } from '../ui/glossary';
import { NumberField } from '../ui/number-field';
import { SelectField } from '../ui/select-field';

type Path = FieldPath<'number' | 'flag' | 'choice'>;

const TERMS: Partial<Record<Path, TermId>> = {
  kvPrecision: 'kv',
  'traffic.inputTokens': 'shape',
  'traffic.peakToMean': 'peak',
  'traffic.sharedPrefixShare': 'prefix',
  'target.ttftMs': 'ttft',
  'target.tokPerSPerUser': 'speed',
  'fleet.headroom': 'headroom',
  'fleet.minReplicas': 'replica',
  'pin.concurrency': 'concurrency',
  'ownership.pue': 'pue',
  'operations.modelChangesPerMonth': 'changes',
};

/** The control for one declared field of the scenario. It renders again only when that one value changes. */
export function ScenarioField({ path, hint, whenEmpty }: { path: Path; hint?: ReactNode; whenEmpty?: string }) {
  const value = useScenarioState(({ scenario }) => valueAt(scenario, path));
  const update = useUpdate();
  const field = fieldOf(path);
  const onChange = (next: unknown) => update((scenario) => withValue(scenario, path, next));
  const shared = { label: field.label, term: TERMS[path], hint, onChange };
  if (field.kind === 'choice') return <SelectField {...shared} choices={field.choices} value={value as string} />;
  if (field.kind === 'number') {
    const empty = whenEmpty ?? field.whenEmpty;
    return <NumberField {...shared} limit={field.limit} unit={field.unit} value={value as number} whenEmpty={empty} />;
  }
  return (
    <Checkbox checked={value as boolean} onChange={onChange}>
      {field.label}
    </Checkbox>
  );
}
