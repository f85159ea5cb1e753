import type { Field, Section } from './field-kinds';
import { FIELDS } from './fields';
import type { Scenario } from './schema';

type PathsIn<Fields, Kind> = {
  [Name in keyof Fields & string]: Fields[Name] extends { kind: string }
    ? Fields[Name] extends { kind: Kind }
      ? Name
      : never
    : `${Name}.${PathsIn<Fields[Name], Kind>}`;
}[keyof Fields & string];

/** A dotted path, such as `traffic.inputTokens`, to a field of one of these kinds. */
export type FieldPath<Kind extends Field['kind'] = Field['kind']> = PathsIn<typeof FIELDS, Kind>;

const walk = (root: unknown, path: string): unknown =>
  path.split('.').reduce((value, name) => (value as Section | undefined)?.[name], root);

export const fieldOf = (path: FieldPath): Field => walk(FIELDS, path) as Field;

export const valueAt = (scenario: Scenario, path: string): unknown => walk(scenario, path);

export function withValue<Root extends object>(root: Root, path: string, value: unknown): Root {
  const [name = '', ...rest] = path.split('.');
  return { ...root, [name]: rest.length > 0 ? withValue(walk(root, name) as object, rest.join('.'), value) : value };
}
