/** Windows tools save UTF-16 with a byte order mark. The decoder drops the mark. */
export function decoderFor(firstBytes: Uint8Array): TextDecoder {
  if (firstBytes[0] === 0xff && firstBytes[1] === 0xfe) return new TextDecoder('utf-16le');
  if (firstBytes[0] === 0xfe && firstBytes[1] === 0xff) return new TextDecoder('utf-16be');
  return new TextDecoder();
}

export const decodeText = (bytes: Uint8Array): string => decoderFor(bytes).decode(bytes);

export function countLineEnds(text: string, from = 0, to = text.length): number {
  let count = 0;
  for (let i = from; i < to; i++) if (text.charCodeAt(i) === 10) count++;
  return count;
}

export const lineAt = (text: string, position: number): number => 1 + countLineEnds(text, 0, position);
