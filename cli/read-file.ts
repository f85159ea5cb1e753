import { readFileSync, statSync } from 'node:fs';
import { formatCompact } from '@/lib/format';
import { InputError } from '@/lib/input-error';
import { decodeText } from '@/lib/text';

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
};

export function unreadableFile(path: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`cannot read ${path}: ${CAUSES[code] ?? message}`);
}

/** A whole file as text; `-` is standard input. */
export function readTextFile(path: string, maxBytes: number): string {
  let bytes: Uint8Array | null;
  try {
    bytes = path !== '-' && statSync(path).size > maxBytes ? null : readFileSync(path === '-' ? 0 : path);
  } catch (error) {
    throw unreadableFile(path, error);
  }
  if (!bytes || bytes.length > maxBytes) {
    throw new InputError(`${path} is over the limit of ${formatCompact(maxBytes / 1e6)} MB`);
  }
  return decodeText(bytes);
}
