import type { Limit } from './limits';

interface Labelled<Value> {
  label: string;
  default: Value;
  /** What the label leaves unsaid, for the manual and the API's schema. */
  note?: string;
}

export interface NumberField<Value extends number | null | undefined = number | null | undefined>
  extends Labelled<Value> {
  kind: 'number';
  limit: Limit;
  /** A `%` field holds a share of 1. */
  unit?: string;
  /** What null means. A field without it cannot be null. */
  whenEmpty?: string;
  /** It has no default, so a scenario has its section only if it gives it. */
  isRequired?: boolean;
}

export interface FlagField extends Labelled<boolean> {
  kind: 'flag';
}

export interface ChoiceField<Id extends string | number | null = string | number | null> extends Labelled<Id> {
  kind: 'choice';
  choices: readonly { id: Id; name: string }[];
}

/** An id, a list or an object. Only its schema, which needs zod, stands apart. */
export interface StructuredField extends Labelled<unknown> {
  kind: 'structured';
}

export type Field = NumberField | FlagField | ChoiceField | StructuredField;
export interface Section {
  [name: string]: Field | Section;
}

type NumberOptions = Limit & Pick<NumberField, 'unit' | 'note'>;

export function number(label: string, initial: number, { unit, note, ...limit }: NumberOptions): NumberField<number> {
  return { kind: 'number', label, default: initial, limit, unit, note };
}

/** One that a scenario may lack. */
export function optionalNumber(
  label: string,
  options: NumberOptions,
  initial?: number,
): NumberField<number | undefined> {
  return { ...number(label, 0, options), default: initial };
}

export const requiredNumber = (label: string, options: NumberOptions): NumberField<number> => ({
  ...number(label, Number.NaN, options),
  isRequired: true,
});

export function numberOrNull(
  label: string,
  initial: number | null,
  { whenEmpty, unit, note, ...limit }: NumberOptions & { whenEmpty: string },
): NumberField<number | null> {
  return { kind: 'number', label, default: initial, limit, unit, note, whenEmpty };
}

export const flag = (label: string, initial = false, note?: string): FlagField => ({
  kind: 'flag',
  label,
  default: initial,
  note,
});

export function choice<const Id extends string | number | null>(
  label: string,
  initial: NoInfer<Id>,
  choices: readonly { id: Id; name: string }[],
): ChoiceField<Id> {
  return { kind: 'choice', label, default: initial, choices };
}

export const structured = (label: string, initial: unknown, note?: string): StructuredField => ({
  kind: 'structured',
  label,
  default: initial,
  note,
});

export const isField = (entry: Field | Section): entry is Field => typeof entry.kind === 'string';

export const isRequired = (entry: Field | Section): boolean => entry.kind === 'number' && entry.isRequired === true;

/** Every field with its dotted path, which is also its key in a link. */
export function fieldsIn(section: Section, prefix = ''): [path: string, field: Field][] {
  return Object.entries(section).flatMap(([name, entry]) =>
    isField(entry) ? [[prefix + name, entry]] : fieldsIn(entry, `${prefix}${name}.`),
  );
}

export function defaultsOf(section: Section): Record<string, unknown> {
  const entries = Object.entries(section).map(([name, entry]) => [
    name,
    isField(entry) ? entry.default : Object.values(entry).some(isRequired) ? undefined : defaultsOf(entry),
  ]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
