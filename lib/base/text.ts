import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/** UTF-8, or the UTF-16 that Windows tools save with a byte order mark. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);

export function countLineEnds(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let i = from; i < to; i++) if (text.charCodeAt(i) === 10) count++;
  return count;
}

export const lineAt = (text: string, position: number): number => 1 + countLineEnds(text, 0, position);
