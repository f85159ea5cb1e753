// Forgiving readers for what servers send. A stream has thousands of events a second, too many to give each a schema.

export type Fields = Readonly<Record<string, unknown>>;

const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;
const NO_FIELDS: Fields = {};

export const fieldsOf = (value: unknown): Fields => (isFields(value) ? value : NO_FIELDS);

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export const countOf = (value: unknown): number | null =>
  typeof value === 'number' && Number.isSafeInteger(value) && value >= 0 ? value : null;

/** Null for anything but a JSON object or array. */
export function parseFields(text: string): Fields | null {
  try {
    const value: unknown = JSON.parse(text);
    return isFields(value) ? value : null;
  } catch {
    return null;
  }
}
