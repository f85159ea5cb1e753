import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { formatCompact } from '@/lib/base/format';
import { InputError } from '@/lib/base/input-error';
import { decodeText } from '@/lib/base/text';
import { isWorkbook, sheetsOf } from '@/lib/import/workbook';

const STANDARD_INPUT = 0;
const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
};

export function unreadableFile(path: string, error: unknown): InputError {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new InputError(`cannot read ${path}: ${CAUSES[code] ?? message}`);
}

/** Null as soon as there are too many bytes. A pipe has no size to ask for, and may never end. */
function readUpTo(descriptor: number, maxBytes: number): Uint8Array | null {
  if (fstatSync(descriptor).size > maxBytes) return null;
  const scratch = Buffer.alloc(2 ** 16);
  const parts: Buffer[] = [];
  for (let total = 0; total <= maxBytes; ) {
    const count = readSync(descriptor, scratch);
    if (count === 0) return Buffer.concat(parts);
    parts.push(Buffer.from(scratch.subarray(0, count)));
    total += count;
  }
  return null;
}

/** A whole file as text; `-` is standard input. */
export function readTextFile(path: string, maxBytes: number): string {
  let bytes: Uint8Array | null;
  let opened: number | undefined;
  try {
    if (path !== '-') opened = openSync(path, 'r');
    bytes = readUpTo(opened ?? STANDARD_INPUT, maxBytes);
  } catch (error) {
    throw unreadableFile(path, error);
  } finally {
    if (opened !== undefined) closeSync(opened);
  }
  if (!bytes) {
    throw new InputError(
      `${path === '-' ? 'standard input' : path} is over the limit of ${formatCompact(maxBytes / 1e6)} MB`,
    );
  }
  return decodeText(bytes);
}

/** A workbook's sheets, or else the path itself. */
export async function partsOf(path: string): Promise<(File | string)[]> {
  if (!isWorkbook(path)) return [path];
  try {
    return await sheetsOf(new Blob([readFileSync(path)]), path);
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${path}: ${error.message}`) : unreadableFile(path, error);
  }
}
