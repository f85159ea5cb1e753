import { isRecord } from '../base/collections';

/** What `value` adds to `base` or changes in it; undefined if nothing. A patch cannot remove a key. */
export function patchFrom(base: unknown, value: unknown): unknown {
  if (!isRecord(base) || !isRecord(value)) return JSON.stringify(base) === JSON.stringify(value) ? undefined : value;
  const changes = Object.entries(value)
    .map(([key, item]) => [key, patchFrom(base[key], item)])
    .filter(([, change]) => change !== undefined);
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

export function patched(base: unknown, patch: unknown): unknown {
  if (patch === undefined) return base;
  if (!isRecord(base) || !isRecord(patch)) return patch;
  const changes = Object.entries(patch).map(([key, change]) => [key, patched(base[key], change)]);
  return { ...base, ...Object.fromEntries(changes) };
}
