import { groupBy } from '@/lib/base/collections';
import { type Field, fieldsIn, isRequired } from '@/lib/scenario/field-kinds';
import { EFFORT_FIELDS, FIELDS } from '@/lib/scenario/fields';

function lineOf(name: string, field: Field): string {
  const initial = isRequired(field) || field.default === undefined ? '' : `=${JSON.stringify(field.default)}`;
  const choices = field.kind === 'choice' && field.choices.flatMap(({ id }) => id ?? []).join(', ');
  const meaning = field.note ?? choices;
  return `\`${name}${initial}\`${meaning ? ` (${meaning})` : ''}`;
}

/** docs/scenario.md. A test fails when the file differs; `npx vitest run scenario-doc -u` writes it again. */
export function scenarioDoc(): string {
  const fields = fieldsIn({ ...FIELDS, operations: { ...FIELDS.operations, 'engines.ENGINE': EFFORT_FIELDS } });
  const sections = groupBy(fields, ([path]) => path.split('.').slice(0, -1).join('.'));
  const blocks = [...sections].map(([section, same]) => {
    const lines = same.map(([path, field]) => `- ${lineOf(path.split('.').at(-1) ?? path, field)}`);
    return `## ${section ? `\`${section}\`` : 'Top level'}\n\n${lines.join('\n')}\n`;
  });
  const opening =
    '# Scenario fields\n\nGenerated from `lib/scenario/fields.ts`, with each default. A share is a fraction of 1. An unknown field is an error, and\n' +
    '`GET /api/v1/openapi.json` gives every limit.\n';
  return [opening, ...blocks].join('\n');
}
