import { InputError } from '../base/input-error';

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes begin with ESC
const TERMINAL_CODE = /\x1b\[[0-9;?]*[a-z]/gi;

export const withoutTerminalCodes = (text: string): string => text.replace(TERMINAL_CODE, '');

export const withUnixLineEnds = (text: string): string => text.replace(/\r\n?/g, '\n');

/** A cell without the Markdown or HTML that styles it. */
export const withoutMarkup = (cell: string): string =>
  cell.replace(/[`*]|<\/?(b|strong|em|i|code)>|^\s*_+|(?<!_)_{1,3}\s*$/g, '').trim();

const MAX_LABEL_LENGTH = 200;

/** A header or key as plain words: `outputTok/s (P50)` becomes `output tok per s p50`. */
export function wordsOf(label: string): string {
  return label
    .slice(0, MAX_LABEL_LENGTH)
    .normalize('NFKC')
    .replace(/([a-z\d])([A-Z][a-z]|P\d|(?<=Per)S)/g, '$1 $2')
    .toLowerCase()
    .replaceAll('/', ' per ')
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();
}

/** A user's text inside a message. */
export const quoted = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

/** The text is of no format that we read, as against a known format with a fault in it. */
export class UnknownFormatError extends InputError {}

export function refuseBinary(head: string): void {
  const advice = 'Unpack it, or save it as CSV or JSON in UTF-8';
  if (head.startsWith('PK\x03\x04'))
    throw new InputError(`this is a zip archive, or a workbook not named .xlsx. ${advice}`);
  const start = head.slice(0, 1000);
  if (start.startsWith('\x1f') || start.startsWith('PAR1') || start.split('\0').length > 4) {
    throw new InputError(`this is a compressed or binary file, not text. ${advice}`);
  }
}
