import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { withUnixLineEnds } from './text';

/** Large enough that a long line is not scanned over and over, small enough that its rows die young. */
const PIECE_LENGTH = 2 ** 18;

/** A stream of bytes as pieces of text with Unix line ends. */
export async function* textPieces(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<string, void, void> {
  let decoder: TextDecoder | undefined;
  let text = '';
  for await (const chunk of bytes) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    text += decoder.decode(chunk, { stream: true });
    if (text.length < PIECE_LENGTH) continue;
    // The line feed that belongs to a closing carriage return is still to come.
    const cut = text.endsWith('\r') ? text.length - 1 : text.length;
    yield withUnixLineEnds(text.slice(0, cut));
    text = text.slice(cut);
  }
  yield withUnixLineEnds(text + (decoder?.decode() ?? ''));
}
