import { useCombobox } from 'downshift';
import { useId, useState } from 'react';
import { Field, type FieldProps, noteIdOf } from './field';
import type { Choice } from './select-field';

export interface SearchChoice extends Choice<string> {
  /** A few words at the end of its row. */
  tag?: string;
  /** Listed whatever is typed. */
  isAlwaysShown?: boolean;
}

interface Props extends FieldProps {
  value: string | null;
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

const { InputBlur, InputChange } = useCombobox.stateChangeTypes;

/** A list that narrows as the user types. Only a click or Enter changes the value. */
export function SearchField({ value, choices, onChange, ...field }: Props) {
  const id = useId();
  const [query, setQuery] = useState('');
  const shown = matching(choices, query);
  const chosenIndex = choices.findIndex((choice) => choice.id === value);
  const { isOpen, highlightedIndex, getInputProps, getMenuProps, getItemProps } = useCombobox({
    inputId: id,
    items: shown,
    selectedItem: null,
    itemToString: () => '',
    stateReducer(state, { type, changes }) {
      if (type === InputBlur) return { isOpen: false };
      if (type === InputChange) return { ...changes, highlightedIndex: 0 };
      return changes.isOpen && !state.isOpen ? { ...changes, highlightedIndex: chosenIndex } : changes;
    },
    onIsOpenChange: (next) => next.isOpen || setQuery(''),
    onSelectedItemChange: ({ selectedItem }) => selectedItem && selectedItem.id !== value && onChange(selectedItem.id),
  });
  return (
    <Field {...field} id={id}>
      <input
        {...getInputProps({
          value: isOpen ? query : (choices[chosenIndex]?.name ?? ''),
          onChange: ({ currentTarget }) => setQuery(currentTarget.value),
          // Typing starts a new search, in place of the name.
          onKeyDown: ({ key, currentTarget }) =>
            !isOpen && (key.length === 1 || key === 'Backspace') && currentTarget.select(),
        })}
        aria-labelledby={undefined}
        aria-describedby={noteIdOf(id)}
        spellCheck={false}
        maxLength={100}
        className="control searchable"
        placeholder="Type to search"
      />
      <div
        {...getMenuProps({ 'aria-label': 'Matches' })}
        hidden={!isOpen}
        tabIndex={-1}
        className="absolute inset-x-0 z-20 mt-1 max-h-80 overflow-y-auto rounded-md border border-edge bg-surface py-1 shadow-lg"
      >
        {isOpen &&
          shown.map((item, index) => (
            <div
              key={item.id}
              {...getItemProps({ item, index, 'aria-selected': index === highlightedIndex })}
              className="flex cursor-pointer items-baseline justify-between gap-2 px-2 py-1.5 aria-selected:bg-sunken"
            >
              <span className={`min-w-0 wrap-anywhere ${item.id === value ? 'font-semibold' : ''}`}>{item.name}</span>{' '}
              <span className="shrink-0 text-xs text-good">{item.tag}</span>
            </div>
          ))}
      </div>
    </Field>
  );
}
