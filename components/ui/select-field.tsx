import { useId } from 'react';
import { Field, type FieldProps, noteIdOf } from './field';

export interface Choice<Id> {
  id: Id;
  name: string;
}

interface Props<Id> extends FieldProps {
  value: Id;
  choices: readonly Choice<Id>[];
  onChange(id: NoInfer<Id>): void;
}

export function SelectField<Id extends string | number | null>({ value, choices, onChange, ...field }: Props<Id>) {
  const id = useId();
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
        {choices.map((choice) => (
          <option key={choice.id} value={choice.id ?? ''}>
            {choice.name}
          </option>
        ))}
      </select>
    </Field>
  );
}
