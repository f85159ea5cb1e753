import { createReadStream } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import { InputError } from '@/lib/base/input-error';
import { decodeText } from '@/lib/base/text';

const MAX_FEED_BYTES = 20_000_000;
const TIMEOUT_MS = 30_000;

export const isUrl = (location: string): boolean => /^https?:\/\//i.test(location);

async function open(location: string): Promise<AsyncIterable<Uint8Array>> {
  if (!isUrl(location)) return createReadStream(location);
  const response = await fetch(location, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!response.ok || !response.body) throw new InputError(`the server answered with status ${response.status}`);
  return response.body as unknown as AsyncIterable<Uint8Array>;
}

/** From a URL or a file. */
export async function readText(location: string): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of await open(location)) {
    bytes += chunk.length;
    if (bytes > MAX_FEED_BYTES) throw new InputError('it is over the limit of 20 MB');
    chunks.push(chunk);
  }
  return decodeText(Buffer.concat(chunks));
}

export async function readJson(location: string): Promise<unknown> {
  const text = await readText(location);
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError('it is not JSON, or it was cut short');
  }
}

/** A record without records inside stays on one line, so that a diff shows one price a line. */
export function formatJson(value: unknown, indent = ''): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const isList = Array.isArray(value);
  const items = entries.map(
    ([key, item]) => (isList ? '' : `${JSON.stringify(key)}: `) + formatJson(item, `${indent}  `),
  );
  const isFlat = entries.every(([, item]) => typeof item !== 'object');
  const body = isFlat ? items.join(', ') : `\n${items.map((item) => `${indent}  ${item}`).join(',\n')}\n${indent}`;
  return isList ? `[${body}]` : `{${body}}`;
}

/** Writes every file beside its target first, so that a failed write replaces none of them. */
export async function replaceFiles(files: readonly { path: string; text: string }[]): Promise<void> {
  const draftOf = (path: string) => `${path}.new`;
  try {
    for (const { path, text } of files) await writeFile(draftOf(path), text);
    for (const { path } of files) await rename(draftOf(path), path);
  } finally {
    await Promise.allSettled(files.map(({ path }) => rm(draftOf(path))));
  }
}
