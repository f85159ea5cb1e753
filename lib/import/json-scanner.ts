import { InputError, inputFault } from '../base/input-error';
import { MAX_JSON_DEPTH, parseJson } from '../base/json';
import { countLineEnds } from '../base/text';

export interface JsonRecord {
  line: number;
  text: string;
  /** Undefined where there is a fault. */
  value: unknown;
  fault?: string;
}

function recordOf(text: string, line: number): JsonRecord {
  try {
    return { line, text, value: parseJson(text, { allowNonFinite: true, firstLine: line }) };
  } catch (error) {
    const fault = `the JSON that starts here is cut off or malformed (${inputFault(error)})`;
    return { line, text, value: undefined, fault };
  }
}

/** In JSON Lines, the line after a record that was cut off starts a record of its own. */
const continuesOnNextLine = (text: string, lineEnd: number): boolean =>
  /[[{]/.test(text.charAt(lineEnd - 1)) || /[\s"}\]]/.test(text.charAt(lineEnd + 1));

/** Where the object that opens at `start` closes or breaks off; null if the text ends first. */
function endOfObject(text: string, start: number, line: number): number | null {
  let depth = 0;
  let isInString = false;
  let isOnFirstLine = true;
  for (let i = start; i < text.length; i++) {
    const char = text[i];
    if (char === '\n') {
      if (i + 1 === text.length) return null;
      if (isInString || (isOnFirstLine && !continuesOnNextLine(text, i))) return i;
      isOnFirstLine = false;
    } else if (char === '"') isInString = !isInString;
    else if (isInString) i += char === '\\' ? 1 : 0;
    else if (char === '{' || char === '[') {
      if (++depth > MAX_JSON_DEPTH) {
        throw new InputError(`line ${line}: JSON is nested deeper than the limit of ${MAX_JSON_DEPTH} levels`);
      }
    } else if ((char === '}' || char === ']') && --depth === 0) return i + 1;
  }
  return null;
}

/**
 * Finds the outermost JSON objects in text that arrives in pieces. What lies between them is passed over, so JSON
 * Lines, arrays, appended documents and lines with a log prefix all read alike.
 */
export class JsonScanner {
  /** The line on which `pending` starts. */
  line = 1;
  pending = '';

  *push(piece: string, isLast: boolean): Generator<JsonRecord> {
    const text = this.pending + piece;
    const opening = /\{\s*(["/]|$)/g;
    let position = 0;
    const advanceTo = (next: number) => {
      this.line += countLineEnds(text, position, next);
      position = next;
      opening.lastIndex = next;
    };
    for (let found = opening.exec(text); ; found = opening.exec(text)) {
      advanceTo(found?.index ?? text.length);
      if (!found) break;
      const end = endOfObject(text, position, this.line) ?? (isLast ? text.length : null);
      if (end === null) break;
      yield recordOf(text.slice(position, end), this.line);
      advanceTo(end);
    }
    this.pending = text.slice(position);
  }
}
