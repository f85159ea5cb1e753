import { isRecord } from '../base/collections';
import { isBlank, isFigure, parseQuantity } from './numbers';

const bareKey = (key: string): string => key.toLowerCase().replace(/[\s_-]/g, '');

function member(value: unknown, key: string): unknown {
  if (Array.isArray(value)) return value[Number(key)];
  if (!isRecord(value)) return undefined;
  if (Object.hasOwn(value, key)) return value[key];
  const wanted = bareKey(key);
  return Object.entries(value).find(([name]) => bareKey(name) === wanted)?.[1];
}

/** The value at the first dotted path that has one. Keys match in any letter case. */
export function at(root: unknown, ...paths: string[]): unknown {
  for (const path of paths) {
    const value = path.split('.').reduce(member, root);
    if (value !== undefined && value !== null) return value;
  }
  return undefined;
}

export function numberAt(root: unknown, ...paths: string[]): number | null {
  const value = at(root, ...paths);
  if (typeof value === 'number') return Number.isFinite(value) ? value : null;
  return typeof value === 'string' && isFigure(value) ? (parseQuantity(value, '.')?.value ?? null) : null;
}

export function textAt(root: unknown, ...paths: string[]): string | null {
  const value = at(root, ...paths);
  return typeof value === 'string' && !isBlank(value) ? value.trim().slice(0, 200) : null;
}

export function listAt(root: unknown, ...paths: string[]): unknown[] | null {
  const value = at(root, ...paths);
  return Array.isArray(value) ? value : null;
}
