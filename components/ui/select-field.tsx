import { useId } from 'react';
import { groupBy } from '@/lib/collections';
import { Field, type FieldProps, noteIdOf } from './field';

export interface Choice<Id> {
  id: Id;
  name: string;
  group?: string;
}

interface Props<Id> extends FieldProps {
  value: Id;
  choices: readonly Choice<Id>[];
  onChange(id: Id): void;
}

export function SelectField<Id extends string | number | null>({ value, choices, onChange, ...field }: Props<Id>) {
  const id = useId();
  const optionOf = (choice: Choice<Id>) => (
    <option key={choice.id} value={choice.id ?? ''}>
      {choice.name}
    </option>
  );
  return (
    <Field {...field} id={id}>
      <select
        id={id}
        className="control"
        value={value ?? ''}
        aria-describedby={noteIdOf(id)}
        onChange={({ target }) => {
          const chosen = choices.find((choice) => String(choice.id ?? '') === target.value);
          if (chosen) onChange(chosen.id);
        }}
      >
        {[...groupBy(choices, (choice) => choice.group)].map(([group, members]) =>
          group ? (
            <optgroup key={group} label={group}>
              {members.map(optionOf)}
            </optgroup>
          ) : (
            members.map(optionOf)
          ),
        )}
      </select>
    </Field>
  );
}
