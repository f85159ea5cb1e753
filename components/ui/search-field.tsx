import { type KeyboardEvent, useId, useState } from 'react';
import { Field, type FieldProps, noteIdOf } from './field';
import type { Choice } from './select-field';

export interface SearchChoice extends Choice<string> {
  /** A few words at the end of its row. */
  tag?: string;
  /** Listed whatever is typed. */
  isAlwaysShown?: boolean;
}

interface Props extends FieldProps {
  value: string;
  choices: readonly SearchChoice[];
  onChange(id: string): void;
}

/** So that "llama3 70" finds "Llama 3.3 70B", and "gpt oss" finds "gpt-oss-120b". */
const squeezed = (text: string): string => text.toLowerCase().replace(/[\s\-_/]/g, '');

function matching(choices: readonly SearchChoice[], query: string): SearchChoice[] {
  const words = query.split(/[\s\-_]+/).map(squeezed);
  return choices.filter(
    ({ name, isAlwaysShown }) => isAlwaysShown || words.every((word) => squeezed(name).includes(word)),
  );
}

const reveal = (option: HTMLElement | null) => option?.scrollIntoView({ block: 'nearest' });

/** A list that narrows as the user types. Only a click or Enter changes the value. */
export function SearchField({ value, choices, onChange, ...field }: Props) {
  const id = useId();
  const [search, setSearch] = useState<{ query: string; active: number } | null>(null);
  const shown = search ? matching(choices, search.query) : [];
  const name = choices.find((choice) => choice.id === value)?.name ?? '';
  const open = () => setSearch(search ?? { query: '', active: choices.findIndex((choice) => choice.id === value) });

  function pick(choice: SearchChoice | undefined) {
    setSearch(null);
    if (choice && choice.id !== value) onChange(choice.id);
  }

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && search) setSearch({ ...search, active: (search.active + step + shown.length) % shown.length });
    else if (step) open();
    else if (event.key === 'Enter' && search) pick(shown[search.active]);
    else if (event.key === 'Escape') setSearch(null);
    else {
      // Typing starts a new search, in place of the name.
      if (!search && (event.key.length === 1 || event.key === 'Backspace')) (event.target as HTMLInputElement).select();
      return;
    }
    event.preventDefault();
  }

  return (
    <Field {...field} id={id}>
      <input
        id={id}
        role="combobox"
        aria-expanded={search !== null}
        aria-controls={`${id}-list`}
        aria-autocomplete="list"
        aria-activedescendant={search ? `${id}-${search.active}` : undefined}
        aria-describedby={noteIdOf(id)}
        autoComplete="off"
        spellCheck={false}
        maxLength={100}
        className="control searchable"
        value={search?.query ?? name}
        placeholder="Type to search"
        onClick={open}
        onChange={({ target }) => setSearch({ query: target.value, active: 0 })}
        onKeyDown={onKeyDown}
        onBlur={() => setSearch(null)}
      />
      <div
        id={`${id}-list`}
        role="listbox"
        aria-label="Matches"
        hidden={!search}
        tabIndex={-1}
        className="absolute inset-x-0 z-20 mt-1 max-h-80 overflow-y-auto rounded-md border border-edge bg-surface py-1 shadow-lg"
        onMouseDown={(event) => event.preventDefault()}
      >
        {shown.map((choice, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the text box keeps focus and takes the keys
          <div
            key={choice.id}
            id={`${id}-${index}`}
            ref={index === search?.active ? reveal : undefined}
            role="option"
            aria-selected={index === search?.active}
            className="flex cursor-pointer scroll-my-1! items-baseline justify-between gap-2 px-2 py-1.5 hover:bg-sunken aria-selected:bg-sunken"
            onClick={() => pick(choice)}
          >
            <span className={`min-w-0 wrap-anywhere ${choice.id === value ? 'font-semibold' : ''}`}>{choice.name}</span>{' '}
            <span className="shrink-0 text-xs text-good">{choice.tag}</span>
          </div>
        ))}
      </div>
    </Field>
  );
}
