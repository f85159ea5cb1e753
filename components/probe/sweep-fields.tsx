import { DEFAULT_LEVEL_SECONDS, DEFAULT_STALL_SECONDS, PROBE_LIMITS } from '@/lib/probe/limits';
import { DEFAULT_CONCURRENCY, LEVELS_RULE, parseLevels } from '@/lib/probe/schedule';
import type { ProbeSettings } from '@/lib/probe/settings';
import { Checkbox } from '../ui/checkbox';
import { Fold } from '../ui/fold';
import { NumberField } from '../ui/number-field';
import { SelectField } from '../ui/select-field';
import { TextField } from './text-field';

export interface SweepDraft
  extends Pick<ProbeSettings, 'api' | 'requestsPerLevel' | 'ignoreEos' | 'levelSeconds' | 'stallSeconds'> {
  /** As typed. Empty climbs until the server saturates. */
  levels: string;
}

export const DEFAULT_SWEEP: SweepDraft = {
  levels: '',
  api: 'chat',
  requestsPerLevel: null,
  ignoreEos: true,
  levelSeconds: DEFAULT_LEVEL_SECONDS,
  stallSeconds: DEFAULT_STALL_SECONDS,
};

export const hasBadLevels = ({ levels }: SweepDraft): boolean => levels.trim() !== '' && !parseLevels(levels);

const APIS = [
  { id: 'chat', name: 'Chat' },
  { id: 'completions', name: 'Completions' },
] as const;

export function SweepFields({ draft, onChange }: { draft: SweepDraft; onChange(draft: SweepDraft): void }) {
  const edit = (changes: Partial<SweepDraft>) => onChange({ ...draft, ...changes });
  return (
    <Fold title="Sweep settings" summary={`${draft.api}, ${draft.levels.trim() || 'until it saturates'}`}>
      <div className="grid grid-cols-2 gap-3 sm:grid-cols-3">
        <TextField
          label="Concurrency levels"
          placeholder={DEFAULT_CONCURRENCY.join(', ')}
          value={draft.levels}
          error={hasBadLevels(draft) ? LEVELS_RULE : null}
          onChange={(levels) => edit({ levels })}
        />
        <NumberField
          label="Requests a level"
          whenEmpty="4 a stream"
          value={draft.requestsPerLevel}
          limit={PROBE_LIMITS.requestsPerLevel}
          onChange={(requestsPerLevel) => edit({ requestsPerLevel })}
        />
        <SelectField label="API" value={draft.api} choices={APIS} onChange={(api) => edit({ api })} />
        <NumberField
          label="Time for a level"
          unit="s"
          value={draft.levelSeconds}
          limit={PROBE_LIMITS.levelSeconds}
          onChange={(levelSeconds) => edit({ levelSeconds })}
        />
        <NumberField
          label="Stall limit"
          unit="s"
          value={draft.stallSeconds}
          limit={PROBE_LIMITS.stallSeconds}
          onChange={(stallSeconds) => edit({ stallSeconds })}
        />
      </div>
      <Checkbox checked={draft.ignoreEos} onChange={(ignoreEos) => edit({ ignoreEos })}>
        Force replies to their full length (ignore_eos)
      </Checkbox>
    </Fold>
  );
}
