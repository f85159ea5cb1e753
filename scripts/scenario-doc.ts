import { groupBy } from '@/lib/base/collections';
import { type Field, fieldsIn, isRequired } from '@/lib/scenario/field-kinds';
import { EFFORT_FIELDS, FIELDS } from '@/lib/scenario/fields';

function lineOf(name: string, field: Field, isRepeat: boolean): string {
  const initial = isRequired(field) || field.default === undefined ? '' : `=${JSON.stringify(field.default)}`;
  const choices = field.kind === 'choice' && field.choices.flatMap(({ id }) => id ?? []).join(', ');
  const meaning = field.note ?? choices;
  return `\`${name}${initial}\`${meaning && !isRepeat ? ` (${meaning})` : ''}`;
}

/** docs/scenario.md. A test fails when the file differs; `npx vitest run scenario-doc -u` writes it again. */
export function scenarioDoc(): string {
  const fields = fieldsIn({ ...FIELDS, operations: { ...FIELDS.operations, 'engines.ENGINE': EFFORT_FIELDS } });
  const sections = groupBy(fields, ([path]) => path.split('.').slice(0, -1).join('.'));
  // People and sessions repeat some fields of `traffic`, which are explained there.
  const isRepeat = (path: string) => /^traffic\.\w+\.(use|secondsBetweenTurns|historyShare)$/.test(path);
  const blocks = [...sections].map(([section, same]) => {
    const lines = same.map(([path, field]) => `- ${lineOf(path.split('.').at(-1) ?? path, field, isRepeat(path))}`);
    return `## ${section ? `\`${section}\`` : 'Top level'}\n\n${lines.join('\n')}\n`;
  });
  const opening =
    '# Scenario fields\n\nGenerated from `lib/scenario/fields.ts`, with each default. A share is a fraction: 0.2 is 20%. An unknown field is an error, and\n' +
    '`GET /api/v1/openapi.json` gives every limit.\n';
  return [opening, ...blocks].join('\n');
}
