import { useContext, useEffect, useId, useState } from 'react';
import { type FieldRules, formatField, readField } from '@/lib/scenario/typed-number';
import { Field, type FieldProps, noteIdOf } from './field';
import { FieldScope } from './field-scope';

type Props = FieldProps &
  FieldRules &
  (
    | { value: number; onChange(value: number): void; whenEmpty?: undefined }
    /** `whenEmpty` makes the field optional, and says what leaving it empty means. */
    | { value: number | null; onChange(value: number | null): void; whenEmpty: string }
  );

interface Draft {
  text: string;
  error: string | null;
  /** The draft lasts while the value and the scope's revision are still these. */
  value: number | null;
  revision: number;
}

/** Keeps the text as typed, passes on each good value, and explains a bad one in place. */
export function NumberField(props: Props) {
  const { label, value, unit, whenEmpty } = props;
  const id = useId();
  const { revision, report } = useContext(FieldScope);
  const [draft, setDraft] = useState<Draft | null>(null);
  if (draft && (draft.value !== value || draft.revision !== revision)) setDraft(null);
  const error = draft?.error ?? null;

  useEffect(() => {
    if (!error) return;
    report(id, label);
    return () => report(id, null);
  }, [error, id, label, report]);

  function onText(text: string) {
    if (props.whenEmpty !== undefined && text.trim() === '') {
      setDraft({ text, error: null, value: null, revision });
      return props.onChange(null);
    }
    const read = readField(text, props);
    if ('error' in read) return setDraft({ text, error: read.error, value, revision });
    setDraft({ text, error: null, value: read.value, revision });
    props.onChange(read.value);
  }

  return (
    <Field {...props} id={id} error={error}>
      <div className="relative">
        <input
          id={id}
          type="text"
          autoComplete="off"
          spellCheck={false}
          maxLength={32}
          className={`control tabular-nums ${error ? 'border-bad' : ''}`}
          style={unit ? { paddingRight: `${unit.length + 1.5}ch` } : undefined}
          value={draft?.text ?? (value === null ? '' : formatField(value, unit))}
          placeholder={whenEmpty}
          aria-invalid={error !== null}
          aria-describedby={`${id}-unit ${noteIdOf(id)}`}
          onChange={(event) => onText(event.target.value)}
          onBlur={() => error || setDraft(null)}
        />
        <span
          id={`${id}-unit`}
          className="pointer-events-none absolute inset-y-0 right-2 flex items-center text-xs text-muted"
        >
          {unit}
        </span>
      </div>
    </Field>
  );
}
