import type { Choice } from './select-field';

interface Props<Id> {
  label: string;
  value: Id | null;
  choices: readonly Choice<Id>[];
  onChange(id: Id): void;
}

/** A few choices in a row, at most one of them pressed. */
export function Toggles<Id extends string>({ label, value, choices, onChange }: Props<Id>) {
  return (
    <fieldset aria-label={label} className="flex min-w-0 gap-0.5 rounded-md bg-sunken p-0.5 print:hidden">
      {choices.map(({ id, name }) => (
        <button
          key={id}
          type="button"
          aria-pressed={id === value}
          onClick={() => onChange(id)}
          className="min-h-6 flex-auto rounded border border-transparent px-2 text-xs text-muted hover:text-ink aria-pressed:border-edge aria-pressed:bg-surface aria-pressed:text-ink"
        >
          {name}
        </button>
      ))}
    </fieldset>
  );
}
