import '../base/zod-config';
import { z } from 'zod';
import { formatCompact } from '../base/format';
import { unknownIdMessage } from '../catalog/catalog';
import { type Field, isField, isRequired, type Section, type StructuredField } from './field-kinds';
import type { Limit } from './limits';

export function numberWithin({ min, max, whole }: Limit): z.ZodNumber {
  const error = `must be a ${whole ? 'whole ' : ''}number from ${formatCompact(min)} to ${formatCompact(max)}`;
  return (whole ? z.int({ error }) : z.number({ error })).min(min, { error }).max(max, { error });
}

export function idOf(kind: string, rows: readonly { id: string }[]): z.ZodType<string, string> {
  return z.enum(
    rows.map((row) => row.id),
    {
      error: ({ input }) =>
        input instanceof Object ? `must be one ${kind}'s id` : unknownIdMessage(kind, String(input ?? null), rows),
    },
  );
}

/** A map keyed by catalogue ids, which names the key that it does not know. */
export function recordOf<Value extends z.ZodType>(kind: string, rows: readonly { id: string }[], value: Value) {
  return z.record(z.string(), value).superRefine((record, context) => {
    for (const key of Object.keys(record)) {
      if (!rows.some((row) => row.id === key)) context.addIssue(unknownIdMessage(kind, key, rows));
    }
  });
}

function schemaOf(field: Exclude<Field, StructuredField>): z.ZodType {
  if (field.kind === 'flag') return z.boolean({ error: 'must be true or false' });
  if (field.kind === 'number')
    return field.whenEmpty ? numberWithin(field.limit).nullable() : numberWithin(field.limit);
  const ids = field.choices.map(({ id }) => id);
  return z.literal(ids, { error: `must be one of ${ids.map((id) => JSON.stringify(id)).join(', ')}` });
}

/** What a declaration cannot give: the schema of each structured field, and of each inner section. */
type GivenSchemas<Fields> = {
  [Name in keyof Fields as Fields[Name] extends Exclude<Field, StructuredField> ? never : Name]: z.ZodType;
};

type ShapeOf<Fields extends Section, Given extends Record<string, z.ZodType>> = {
  [Name in keyof Fields]: Name extends keyof Given
    ? Fields[Name] extends Field
      ? Given[Name] extends z.ZodOptional
        ? Given[Name]
        : z.ZodDefault<Given[Name]>
      : Given[Name]
    : Fields[Name] extends { default: infer Value }
      ? undefined extends Value
        ? z.ZodOptional<z.ZodType<NonNullable<Value>, NonNullable<Value>>>
        : z.ZodDefault<z.ZodType<Value, Value>>
      : never;
};

/** The schema of a declared section, with each field's default and label. */
export function sectionSchema<Fields extends Section, Given extends GivenSchemas<Fields> & Record<string, z.ZodType>>(
  fields: Fields,
  given: Given,
) {
  const entries = Object.entries(fields).map(([name, field]) => {
    const schema = given[name] ?? schemaOf(field as Exclude<Field, StructuredField>);
    if (!isField(field)) return [name, schema];
    const filled = isRequired(field)
      ? schema
      : field.default === undefined
        ? schema.optional()
        : schema.default(field.default);
    return [name, filled.describe([field.label, field.note].filter(Boolean).join('. '))];
  });
  return z.strictObject(Object.fromEntries(entries) as ShapeOf<Fields, Given>);
}
