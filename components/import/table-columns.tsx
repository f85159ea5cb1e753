import { useState } from 'react';
import type { Outcome } from '@/lib/import/read-any';
import { type AskedRoles, ROLE_CHOICES, type Role } from '@/lib/import/results/table/roles';
import { Fold } from '../ui/fold';
import { Notice } from '../ui/notice';
import { SelectField } from '../ui/select-field';
import { Preview } from './preview';

interface Props {
  name: string;
  outcome: Extract<Outcome, { kind: 'results' | 'unclear' }>;
  asked: AskedRoles;
  onChange(asked: AskedRoles): void;
}

/** Which column of a table was read as what. It is folded away, unless there was a question. */
export function TableColumns({ name, outcome, asked, onChange }: Props) {
  const { columns } = outcome;
  const [startedUnclear] = useState(outcome.kind === 'unclear');
  function choose(title: string, role: Role) {
    // One column takes a role from another.
    const kept = Object.entries(asked).filter(([, other]) => role === 'ignored' || other !== role);
    onChange({ ...Object.fromEntries(kept), [title]: role });
  }
  const throughput = columns.find(({ role }) => role === 'outputTokPerS');
  const fields = (
    <div className="grid grid-cols-2 items-end gap-3 md:grid-cols-3">
      {columns.map(({ title, role }) => (
        <SelectField
          key={title}
          label={title}
          value={role}
          choices={ROLE_CHOICES}
          onChange={(id) => choose(title, id)}
        />
      ))}
    </div>
  );
  return (
    <Preview title={`Columns of ${name}`}>
      {outcome.kind === 'unclear' && <Notice tone="warning">Not read yet: {outcome.reason}.</Notice>}
      {startedUnclear ? (
        fields
      ) : (
        <Fold title="Check or change" summary={throughput && `Throughput is read from "${throughput.title}"`}>
          {fields}
        </Fold>
      )}
    </Preview>
  );
}
