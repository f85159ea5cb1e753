import { unique } from '@/lib/base/collections';
import type { LogTimeUnit } from '@/lib/import/traffic/clock';
import type { LogLayout, LogMapping, RowKind } from '@/lib/import/traffic/columns';
import type { DateOrder } from '@/lib/import/traffic/dates';
import { type Choice, SelectField } from '../ui/select-field';

const UNCHOSEN = { id: '', name: 'Choose…' };
const NONE = { id: '', name: 'None' };

const COLUMNS = [
  { role: 'time', label: 'Time column', empty: NONE },
  { role: 'input', label: 'Input token column', empty: UNCHOSEN },
  { role: 'output', label: 'Output token column', empty: UNCHOSEN },
  { role: 'cached', label: 'Cached token column', empty: NONE },
  { role: 'id', label: 'Reply id column', empty: NONE, only: 'requests' },
  { role: 'cacheHit', label: 'Gateway cache hit column', empty: NONE, only: 'requests' },
  { role: 'requests', label: 'Request count column', empty: NONE, only: 'totals' },
] as const;

const ROW_KINDS: Choice<RowKind>[] = [
  { id: 'requests', name: 'One request' },
  { id: 'totals', name: 'A total, such as a day’s' },
  { id: 'rates', name: 'A rate, such as tokens/s' },
];

const TIME_UNITS: Choice<LogTimeUnit>[] = [
  { id: 's', name: 'Seconds' },
  { id: 'ms', name: 'Milliseconds' },
  { id: 'us', name: 'Microseconds' },
  { id: 'ns', name: 'Nanoseconds' },
  { id: 'days', name: 'Days, as in a spreadsheet' },
];

const DATE_ORDERS: Choice<DateOrder>[] = [
  { id: 'day-first', name: 'Day, then month' },
  { id: 'month-first', name: 'Month, then day' },
];

interface Props {
  layout: LogLayout;
  asked: LogMapping;
  needs: keyof LogMapping | null;
  onChange(mapping: LogMapping): void;
}

/** Which column was taken for what. The unit and the order of dates are asked only of a log that leaves them open. */
export function MappingFields({ layout, asked, needs, onChange }: Props) {
  const columns = unique(layout.columns).map((name) => ({ id: name, name }));
  const { rows } = layout.mapping;
  const question = (name: 'rows' | 'timeUnit' | 'dateOrder', label: string, choices: Choice<string>[]) =>
    (needs === name || layout.mapping[name]) && (
      <SelectField
        label={label}
        value={layout.mapping[name] ?? ''}
        choices={[UNCHOSEN, ...choices]}
        onChange={(answer) => onChange({ ...asked, [name]: answer || undefined })}
      />
    );
  return (
    <div className="grid grid-cols-2 gap-3 md:grid-cols-3">
      {question('rows', 'Each row is', ROW_KINDS)}
      {COLUMNS.filter((column) => !('only' in column) || column.only === rows).map(({ role, label, empty }) => (
        <SelectField
          key={role}
          label={label}
          value={asked[role] ?? layout.mapping[role] ?? ''}
          choices={[empty, ...columns]}
          // The unit of one column says nothing of another's.
          onChange={(column) => onChange({ ...asked, [role]: column, ...(role === 'time' && { timeUnit: undefined }) })}
        />
      ))}
      {question('timeUnit', 'Unit of the times', TIME_UNITS)}
      {question('dateOrder', 'Order in dates', DATE_ORDERS)}
    </div>
  );
}
