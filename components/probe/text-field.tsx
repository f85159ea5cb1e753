import { type ComponentProps, useId } from 'react';
import { Field, type FieldProps, noteIdOf } from '../ui/field';

interface Props extends Pick<FieldProps, 'label' | 'hint'>, Pick<ComponentProps<'input'>, 'type' | 'placeholder'> {
  value: string;
  error?: string | null;
  onChange(value: string): void;
}

export function TextField({ label, hint, error, onChange, ...input }: Props) {
  const id = useId();
  return (
    <Field id={id} label={label} hint={hint} error={error}>
      <input
        id={id}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        className={`control ${error ? 'border-bad' : ''}`}
        aria-invalid={Boolean(error)}
        aria-describedby={noteIdOf(id)}
        onChange={(event) => onChange(event.target.value)}
        {...input}
      />
    </Field>
  );
}
