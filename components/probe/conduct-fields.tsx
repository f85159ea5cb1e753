import type { ReactNode } from 'react';
import { PROBE_LIMITS } from '@/lib/probe/limits';
import { Checkbox } from '../ui/checkbox';
import { Fold } from '../ui/fold';
import { NumberField } from '../ui/number-field';
import { SelectField } from '../ui/select-field';
import { editDraft, useDraft } from './draft';

const APIS = [
  { id: 'chat', name: 'Chat' },
  { id: 'completions', name: 'Completions' },
] as const;

/** The settings that every probe has, after those that are particular to its kind. */
export function ConductFields({ title, children }: { title: string; children: ReactNode }) {
  const conduct = useDraft((draft) => draft.conduct);
  return (
    <Fold title={title}>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
        {children}
        <SelectField label="API" value={conduct.api} choices={APIS} onChange={(api) => editDraft('conduct', { api })} />
        <NumberField
          label="Time limit per run"
          unit="s"
          value={conduct.levelSeconds}
          limit={PROBE_LIMITS.levelSeconds}
          onChange={(levelSeconds) => editDraft('conduct', { levelSeconds })}
        />
        <NumberField
          label="Stall limit"
          unit="s"
          value={conduct.stallSeconds}
          limit={PROBE_LIMITS.stallSeconds}
          onChange={(stallSeconds) => editDraft('conduct', { stallSeconds })}
        />
      </div>
      <Checkbox checked={conduct.ignoreEos} onChange={(ignoreEos) => editDraft('conduct', { ignoreEos })}>
        Force replies to their full length (ignore_eos)
      </Checkbox>
    </Fold>
  );
}
